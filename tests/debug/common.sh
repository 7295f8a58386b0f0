# What the debugger's shell tests share, beside ../cli/common.sh.
# shellcheck shell=bash
guests=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=../cli/common.sh
. "$guests/../cli/common.sh"

# fetch PROGRAM: if it is a guest's source, copies it here with the macros that it may include.
fetch() { [ ! -f "$guests/$1" ] || cp "$guests/$1" "$guests/../support/vga.inc" .; }

# debug PROGRAM COMMAND...: gives the headless debugger these lines, and requires status $ENDS or 0.
debug() {
    fetch "$1"
    printf '%s\n' "${@:2}" >"$work/commands"
    status "${ENDS:-0}" "$DOTCLOCK" debug --headless "$1" <"$work/commands"
}

# A guest, and a breakpoint that makes a search of its history slow, and never stops it.
spinner() { guest spin 'again: inc ax' 'jmp again'; }
# shellcheck disable=SC2034
slow_break='break program:100 if ax + bx + cx + dx + si + di < 0'

# About the last output, by extended regular expression.
matches() { output | grep -acE -- "$1"; }
shows() { [ "$(matches "$1")" != 0 ] || fail "no line matches: $1"; }
hides() { [ "$(matches "$1")" = 0 ] || fail "a line matches: $1"; }
