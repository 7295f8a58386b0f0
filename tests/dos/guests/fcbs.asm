; Parsing names into FCBs, and the calls that take them.
%include "probe.inc"

fcb     equ buffer + 7

%macro name_fcb 1
        dos 0x2900, si, %1, di, fcb
%endmacro

main:   answers 0, 0x2901, si, " ;c:readme.txt rest", di, fcb
        expect_bytes fcb, 3, "README  TXT"
        expect_bytes si, " rest"
        answers 1, 0x2900, si, "ab*.?", di, fcb
        expect_bytes fcb, 0, "AB???????  "
        answers 0xFF, 0x2900, si, "q:x", di, fcb
        name_fcb "c:old.ext"
        answers 0, 0x290E, si, "muchtoolong/x", di, fcb
        expect_bytes fcb, 3, "MUCHTOOLEXT"
        expect_bytes si, "/x"

        name_fcb "missing"
        answers 0xFF, 0x0F00, dx, fcb
        name_fcb "records.dat"
        answers 0, 0x1600, dx, fcb
        expect word [fcb + 0x0E], 128
        mov word [fcb + 0x0E], 4
        mov byte [fcb + 0x20], 0
        dos 0x1A00, dx, "aaaabbbbcccc"
        answers 0, 0x1500, dx, fcb
        expect byte [fcb + 0x20], 1
        dos 0x2400
        expect dword [fcb + 0x21], 1
        answers 0, 0x2800, cx, 3
        expect cx, 3
        expect dword [fcb + 0x21], 4
        expect dword [fcb + 0x10], 16
        mov dword [fcb + 0x21], 0
        dos 0x1A00, dx, "zzzz"
        answers 0, 0x2200, dx, fcb
        answers 0, 0x1000

        dos 0x1A00, dx, other
        name_fcb "records.dat"
        answers 0, 0x0F00, dx, fcb
        expect byte [fcb], 3
        expect dword [fcb + 0x10], 16
        mov word [fcb + 0x0E], 6
        mov byte [fcb + 0x20], 0
        answers 0, 0x1400
        expect_bytes other, "zzzzaa"
        answers 0, 0x1400
        answers 3, 0x1400
        expect_bytes other, "cccc", 0, 0
        answers 1, 0x1400
        mov dword [fcb + 0x21], 1
        answers 0, 0x2100
        expect_bytes other, "aabbbb"
        expect dword [fcb + 0x21], 1
        answers 3, 0x2700, cx, 5
        expect cx, 2
        expect dword [fcb + 0x21], 3
        dos 0x1A00, dx, 0xFFFC
        mov dword [fcb + 0x21], 0
        answers 2, 0x2100, dx, fcb
        dos 0x1A00, dx, other
        answers 0, 0x1000, dx, fcb
        answers 0, 0x2300
        expect word [fcb + 0x21], 3

        make_file "SECOND.DAT", "x", 1
        name_fcb "*.dat"
        answers 0, 0x1100, dx, fcb
        expect_bytes other, 3, "RECORDS DAT", 0x20
        expect dword [other + 0x1D], 16
        answers 0, 0x1200
        expect_bytes other, 3, "SECOND  DAT"
        answers 0xFF, 0x1200

        name_fcb "*.dat"
        dos 0x2900, si, "*.bak", di, fcb + 0x10
        answers 0, 0x1700, dx, fcb
        succeeds 0x4300, dx, "SECOND.BAK"
        name_fcb "*.bak"
        answers 0, 0x1300, dx, fcb
        answers 0xFF, 0x1300
        fails 2, 0x4300, dx, "RECORDS.BAK"

        ; An extended FCB finds directories.
        succeeds 0x3900, dx, "FOLDER"
        name_fcb "folder"
        answers 0xFF, 0x1100, dx, fcb
        mov byte [buffer], 0xFF
        mov byte [buffer + 6], 0x10
        answers 0, 0x1100, dx, buffer
        expect byte [other], 0xFF
        expect_bytes other + 7, 3, "FOLDER     ", 0x10
        jmp finish
