#!/usr/bin/env bash
# Real gdb debugs a C guest, through a port that the stub chooses on the loopback interface.
# shellcheck source=common.sh
. "$(dirname "$0")/common.sh"
gdb -nx -batch -ex 'set architecture i386' >/dev/null 2>&1 || exit 77

line_of() { grep -n "/\* $1 \*/" "$guests/counter.c" | cut -d: -f1; }

serve() {
    start run "$1" --headless --gdb 0
    eventually grep -q 'target remote' "$work/err"
    address=$(sed -n 's/.*target remote //p' "$work/err")
    same 127.0.0.1 "${address%:*}"
}

drive_gdb() { timeout 100 gdb -nx -batch "$@" -x commands >"$work/out" 2>&1 || fail "gdb failed"; }

test_source_lines_watchpoints_and_reverse() {
    serve "$COUNTER.exe"
    cat >commands <<END
target remote $address
break counter.c:$(line_of BREAK)
continue
continue
continue
printf "third %d %d\n", value, total
backtrace
next
printf "product %d\n", product
finish
monitor disassemble
reverse-continue
reverse-continue
printf "back %d %d\n", value, total
delete
watch total
continue
continue
reverse-continue
printf "undone %d\n", total
delete
reverse-step
reverse-continue
printf "bios %x\n", *(unsigned char *)0x10000449
break main
continue
set var total = 100
delete
continue
END
    drive_gdb "$COUNTER.elf"
    shows '^third 3 5$'
    shows "^#1 .* main \(\) at .*counter.c:$(line_of CALL)\$"
    shows "^$(line_of STEP)\s+return product"
    shows '^product 9$'
    shows '^Value returned is .* = 9$'
    shows '^=> [0-9A-F]{4}:[0-9A-F]{4}  '
    shows '^back 2 1$'
    shows '^New value = 14$'
    shows '^undone 5$'
    shows 'No more reverse-execution history'
    shows '^bios 3$'
    shows 'exited with code 0233' # 155, in octal
    finish 155
}

run_tests "$@"
