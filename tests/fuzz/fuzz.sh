#!/bin/sh
# Builds the libFuzzer targets in build-fuzz, and runs each under the sanitizers. What they find is
# saved in build-fuzz/tests/fuzz, where `./fuzz_NAME FILE` repeats it. `./dev fuzz` runs this.
# Usage: fuzz.sh [SECONDS] [NAME...]
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
seconds=${1:-600}
[ $# -eq 0 ] || shift

cmake -S "$root" -B "$root/build-fuzz" -G Ninja -DCMAKE_C_COMPILER=clang -DDOTCLOCK_SDL=OFF \
    -DDOTCLOCK_SANITIZE=ON -DDOTCLOCK_FUZZ=ON >/dev/null
cd "$root/build-fuzz/tests/fuzz"
failed=
for name in ${*:-$(find . -name '*.seeds' -exec basename {} .seeds \;)}; do
    cmake --build "$root/build-fuzz" --target "fuzz_$name" >/dev/null
    mkdir -p "corpus-$name"
    "./fuzz_$name" "corpus-$name" "-seed_inputs=@$name.seeds" "-max_total_time=$seconds" \
        -timeout=20 "-artifact_prefix=$name-" 2>"$name.log" || failed="$failed $name"
    echo "$name: $(grep -E '^(Done|SUMMARY)' "$name.log")"
done
[ -z "$failed" ] || { echo "fuzz: see the logs in $PWD for$failed" >&2 && exit 1; }
