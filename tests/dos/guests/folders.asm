; Directories, searches, attributes, renaming and deleting.
%include "probe.inc"

FOUND_NAME equ other + 0x1E

main:   dos 0x2F00
        expect bx, 0x80
        dos 0x1A00, dx, other
        answers 2, 0x1900
        answers 5, 0x0E00, dl, 2

        succeeds 0x3900, dx, "sub"
        fails 5, 0x3900, dx, "SUB"
        fails 3, 0x3900, dx, "NOWHERE\SUB"
        succeeds 0x3900, dx, "SUB\INNER.DIR"
        fails 3, 0x3B00, dx, "NOWHERE"
        succeeds 0x3B00, dx, "sub/inner.dir"
        succeeds 0x4700, dl, 0, si, buffer
        expect_bytes buffer, "SUB\INNER.DIR", 0
        fails 15, 0x4700, dl, 20, si, buffer
        succeeds 0x6000, si, "..\x\..\longer_name.text", di, buffer
        expect_bytes buffer, "C:\SUB\LONGER_N.TEX", 0
        succeeds 0x6000, si, "\a*.b?", di, buffer
        expect_bytes buffer, "C:\A???????.B?", 0
        fails 16, 0x3A00, dx, "\SUB\INNER.DIR"
        succeeds 0x3B00, dx, ".."
        fails 5, 0x3D00, dx, "INNER.DIR"

        make_file "ONE.TXT", "1", 1
        make_file "TWO.TXT", "22", 2
        make_file "THREE", "333", 3
        succeeds 0x4E00, cx, 0, dx, "*.TXT"
        expect_bytes FOUND_NAME, "ONE.TXT", 0
        expect byte [other + 0x15], 0x20
        expect dword [other + 0x1A], 1
        ; A search lives in its own record, so another may come between.
        dos 0x1A00, dx, buffer
        succeeds 0x4E00, cx, 0, dx, "*"
        expect_bytes buffer + 0x1E, "THREE", 0
        dos 0x1A00, dx, other
        succeeds 0x4F00
        expect_bytes FOUND_NAME, "TWO.TXT", 0
        fails 18, 0x4F00
        fails 18, 0x4E00, cx, 0, dx, "*.DIR"
        fails 3, 0x4E00, cx, 0, dx, "NOWHERE\*.*"
        succeeds 0x4E00, cx, 0x10, dx, "*.*"
        expect_bytes FOUND_NAME, ".", 0
        succeeds 0x4F00
        expect_bytes FOUND_NAME, "..", 0
        succeeds 0x4F00
        expect_bytes FOUND_NAME, "INNER.DIR", 0
        expect byte [other + 0x15], 0x10
        succeeds 0x4E00, cx, 0, dx, "NUL"
        expect byte [other + 0x15], 0x40
        succeeds 0x4E00, cx, 8, dx, "\*.*"
        expect byte [other + 0x15], 8
        fails 18, 0x4F00

        succeeds 0x4300, dx, "INNER.DIR"
        expect cx, 0x10
        fails 2, 0x4300, dx, "FOUR"
        succeeds 0x4301, cx, 0x03, dx, "ONE.TXT"
        succeeds 0x4300
        expect cx, 0x03
        fails 18, 0x4E00, cx, 0, dx, "ONE.*"
        succeeds 0x4E00, cx, 2, dx, "ONE.*"
        fails 5, 0x3D02, dx, "ONE.TXT"
        fails 5, 0x3C00, cx, 0, dx, "ONE.TXT"
        fails 5, 0x4100, dx, "ONE.TXT"
        make_file "ONE.BAK", "1", 1
        succeeds 0x4301, cx, 0, dx, "ONE.TXT"

        fails 5, 0x5600, dx, "TWO.TXT", di, "THREE"
        fails 2, 0x5600, dx, "FOUR", di, "FIVE"
        fails 3, 0x5600, dx, "TWO.TXT", di, "NOWHERE\TWO.TXT"
        succeeds 0x5600, dx, "TWO.TXT", di, "INNER.DIR\MOVED.TXT"
        fails 2, 0x3D00, dx, "TWO.TXT"
        succeeds 0x5600, dx, "INNER.DIR", di, "RENAMED"
        fails 5, 0x3A00, dx, "RENAMED"
        fails 2, 0x4100, dx, "RENAMED"

        ; A file that is deleted while it is open can still be read.
        opens 0x3D00, dx, "RENAMED\MOVED.TXT"
        succeeds 0x4100
        fails 2, 0x4100
        succeeds 0x3F00, cx, 9, dx, buffer
        expect_bytes buffer, "22"
        succeeds 0x3E00
        succeeds 0x3A00, dx, "RENAMED"

        ; Deleting each file as it is found skips none.
        xor bp, bp
        dos 0x4E00, cx, 0, dx, "*.*"
.next:  succeeds 0x4100, dx, FOUND_NAME
        inc bp
        dos 0x4F00
        jnc .next
        expect bp, 3
        succeeds 0x3B00, dx, "\"
        succeeds 0x3A00, dx, "SUB"
        fails 3, 0x3A00, dx, "SUB"
        fails 3, 0x3B00, dx, ".."
        jmp finish
