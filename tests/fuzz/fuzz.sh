#!/bin/sh
# Builds the libFuzzer targets in build-fuzz, and runs each under the sanitizers, as many at once as
# there are cores or as DOTCLOCK_FUZZ_JOBS says. What they find is saved in build-fuzz/tests/fuzz,
# where `./fuzz_NAME FILE` repeats it. `./dev fuzz` runs this.
# Usage: fuzz.sh [SECONDS] [NAME...]
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
jobs=${DOTCLOCK_FUZZ_JOBS:-$(getconf _NPROCESSORS_ONLN)}
seconds=${1:-600}
[ $# -eq 0 ] || shift

cmake -S "$root" -B "$root/build-fuzz" -G Ninja -DCMAKE_C_COMPILER=clang -DDOTCLOCK_SDL=OFF \
    -DDOTCLOCK_SANITIZE=ON -DDOTCLOCK_FUZZ=ON >/dev/null
cd "$root/build-fuzz/tests/fuzz"
names=${*:-$(basename -s .seeds ./*.seeds)}
# shellcheck disable=SC2046,SC2086
cmake --build "$root/build-fuzz" --parallel "$jobs" --target $(printf 'fuzz_%s ' $names) \
    >build.log 2>&1 || { cat build.log >&2 && exit 1; }

# The entropic schedule's book-keeping would take up to a third of the time.
# shellcheck disable=SC2016,SC2086
printf '%s\n' $names | xargs -P "$jobs" -n 1 sh -c '
    mkdir -p "corpus-$2"
    "./fuzz_$2" "corpus-$2" "-seed_inputs=@$2.seeds" "-max_total_time=$1" -timeout=20 \
        -entropic=0 "-artifact_prefix=$2-" 2>"$2.log"
    status=$?
    echo "$2: $(grep -E "^(Done|SUMMARY)" "$2.log")"
    [ $status -eq 0 ] || { echo "fuzz: see $PWD/$2.log" >&2 && exit 1; }
' fuzz "$seconds" || exit 1
