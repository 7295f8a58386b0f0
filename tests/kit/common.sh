# Moves to a scratch folder, which goes when the test ends.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# quietly COMMAND...: shows its output only if it fails.
quietly() {
    "$@" >"$scratch/output" 2>&1 || { cat "$scratch/output"; fail "$*"; }
}

# refuses TEXT COMMAND...: it must fail, and say TEXT.
refuses() {
    text=$1
    shift
    if "$@" >"$scratch/output" 2>&1; then fail "$* succeeded"; fi
    grep -q -- "$text" "$scratch/output" || { cat "$scratch/output"; fail "$* did not say $text"; }
}
