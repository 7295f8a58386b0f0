#!/bin/sh
# Runs clang-tidy on all C, from the top of the tree, after a build in build/ with the tests on.
# Usage: tidy.sh JOBS
set -eu

# What the host build compiles is in its database. The rest is guest code, or an example.
built=$(sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' build/compile_commands.json)
assets=$(find build -type d -name '*-assets' | sed 's/^/-I/' | tr '\n' ' ')
guest_flags="$(sed 's|^-I|-Iguest/|' guest/compile_flags.txt | tr '\n' ' ') $assets"

find emu hostui guest tests examples -name '*.c' | sort | while read -r file; do
    case $built in
    *"$PWD/$file"*) echo "$file -p build" ;;
    *) echo "$file -- $guest_flags -I$(dirname "$file")" ;;
    esac
done | xargs -P "$1" -L 1 sh -c 'out=$(clang-tidy --quiet "$@" 2>&1) || { echo "$out"; exit 1; }' tidy
