#!/bin/sh
# The shared library exports exactly what its headers declare and needs no SDL, and the machine has
# no writable globals, no printing, no exit and no host clock.
# Usage: symbols.sh SOURCE SHARED-LIBRARY STATIC-LIBRARY
set -eu

fail() {
    echo "$@" >&2
    exit 1
}

declared=$(cat "$1"/emu/include/dotclock/*.h | tr '\n' ' ' |
    grep -oE 'DC_API [a-z][^;(]*\(' | grep -oE 'dc_[a-z0-9_]+\($' | tr -d '(' | sort)
exported=$(nm -D --defined-only "$2" | awk '{print $3}' | sort)
[ -n "$declared" ] && [ "$declared" = "$exported" ] ||
    fail "declared or exported, but not both:" $(printf '%s\n' $declared $exported | sort | uniq -u)

if objdump -p "$2" | grep NEEDED | grep -i sdl; then
    fail "the library needs SDL"
fi
if objdump -t "$3" | grep -E ' O (\.t?(bss|data)|\.data\.rel(\.local)?|\*COM\*)[[:space:]]'; then
    fail "the library has writable globals"
fi
if nm -D -u "$2" | grep -E ' (__)?(f?printf|f?puts|perror|exit|abort|time|clock_gettime|rand)(_chk)?@'; then
    fail "the library prints, exits or looks at the host's clock"
fi
