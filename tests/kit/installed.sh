# From an installed and moved prefix: a new game builds and passes its test, and so does the
# tutorial's. Arguments: cmake, ctest, the source folder, the build folder.
. "$(dirname "$0")/common.sh"
cmake=$1 ctest=$2 source=$3 build=$4

quietly "$cmake" --install "$build" --prefix "$scratch/first"
mv first "moved prefix"
dotclock="$scratch/moved prefix/bin/dotclock"

quietly "$dotclock" new "my game"
cd "my game"
quietly "$cmake" -S . -B build
quietly "$cmake" --build build -j 2
quietly "$ctest" --test-dir build --output-on-failure --no-tests=error
if grep -rIlF -e "$source/" -e "$build/" .; then fail "the game depends on the checkout"; fi
# Only what a game uses is linked.
grep -q collide_pixels build/game.elf || fail "no symbols"
if grep -q scroller_open build/game.elf; then fail "the scroller is linked"; fi

# Each block of the tutorial that is marked with a file's name is part of that file.
awk '/^```/ { file = $2; next } file { print > file }' "$source/docs/tutorial.md"
quietly "$cmake" --build build
cp "$source/docs/images/tutorial.png" tests/
sed 's/expect hash ?/expect picture tutorial.png/' tests/play.dct >tests/picture.dct
quietly "$dotclock" test --update tests
quietly "$ctest" --test-dir build --output-on-failure

echo 'char big[60000]; int main(void) { return ((volatile char *)big)[1]; }' >main.c
refuses "pass 64 KiB" "$cmake" --build build
