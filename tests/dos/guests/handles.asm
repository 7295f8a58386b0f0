; Files and devices by handle. It starts in a folder that holds only programs.
%include "probe.inc"

main:   fails 2, 0x3D00, dx, "MISSING.TXT"
        dos 0x5900, bx, 0
        expect ax, 2
        expect bx, 0x0803
        expect ch, 2
        home_segments
        fails 3, 0x3D00, dx, "NOWHERE\A.TXT"
        fails 3, 0x3D00, dx, "Q:\A.TXT"
        fails 6, 0x3E00, bx, 19
        fails 6, 0x3F00, bx, 500, cx, 1, dx, buffer

        ; Writing, seeking and reading.
        opens 0x3C00, cx, 0, dx, "data.txt"
        expect bx, 5
        succeeds 0x4000, cx, 10, dx, "0123456789"
        expect ax, 10
        succeeds 0x4400
        expect dl, 0x02
        succeeds 0x4201, cx, -1, dx, -7
        expect ax, 3
        expect dx, 0
        succeeds 0x3F00, cx, 4, dx, buffer
        expect_bytes buffer, "3456"
        answers 0xFF, 0x4406
        succeeds 0x3F00, cx, 100, dx, buffer
        expect ax, 3
        answers 0, 0x4406
        succeeds 0x3F00, cx, 100, dx, buffer
        expect ax, 0
        fails 1, 0x4203, cx, 0, dx, 0

        ; A gap reads as zeros, and a write of nothing cuts or extends the file.
        succeeds 0x4200, cx, 1, dx, 0
        succeeds 0x4000, cx, 1, dx, "!"
        succeeds 0x4202, cx, -1, dx, -3
        succeeds 0x3F00, cx, 9, dx, buffer
        expect ax, 3
        expect_bytes buffer, 0, 0, "!"
        succeeds 0x4200, cx, 0, dx, 6
        succeeds 0x4000, cx, 0
        succeeds 0x4200, cx, 0, dx, 8
        succeeds 0x4000, cx, 0
        succeeds 0x4200, cx, 0, dx, 0
        succeeds 0x3F00, cx, 100, dx, buffer
        expect ax, 8
        expect_bytes buffer, "012345", 0, 0
        succeeds 0x5701, cx, 0x1234, dx, 0x2345
        succeeds 0x6800
        succeeds 0x3E00
        fails 6, 0x3E00

        ; Access modes; names in any case, and cut to 8.3.
        fails 12, 0x3D03, dx, "DATA.TXT"
        opens 0x3D40, dx, "c:/.\Data.txtra"
        succeeds 0x5700
        expect cx, 0x1234
        expect dx, 0x2345
        succeeds 0x4400
        expect dl, 0x42
        fails 5, 0x4000, cx, 1, dx, buffer
        succeeds 0x3E00
        opens 0x3D01, dx, "DATA.TXT"
        fails 5, 0x3F00, cx, 1, dx, buffer
        succeeds 0x3E00

        ; Duplicates share a position; a second open has its own.
        opens 0x3D00, dx, "DATA.TXT"
        succeeds 0x4500
        expect ax, 6
        succeeds 0x3D00, dx, "DATA.TXT"
        succeeds 0x3F00, bx, 5, cx, 2, dx, buffer
        succeeds 0x3E00
        succeeds 0x3F00, bx, 6, cx, 2, dx, buffer + 2
        succeeds 0x3F00, bx, 7, cx, 2, dx, buffer + 4
        expect_bytes buffer, "012301"
        succeeds 0x4600, bx, 7, cx, 6
        succeeds 0x3F00, bx, 6, cx, 1, dx, buffer
        expect_bytes buffer, "2"
        succeeds 0x3E00, bx, 6
        succeeds 0x3E00, bx, 7

        ; The character calls follow handles 0 and 1.
        succeeds 0x4500, bx, 1
        mov bp, ax
        opens 0x3C00, cx, 0, dx, "OUT.TXT"
        succeeds 0x4600, cx, 1
        succeeds 0x3E00
        dos 0x0900, dx, `ab\r\n$`
        dos 0x0200, dl, 0x63
        dos 0x0600, dl, 0x64
        succeeds 0x4600, bx, bp, cx, 1
        succeeds 0x3E00
        opens 0x3D00, dx, "OUT.TXT"
        succeeds 0x4600, cx, 0
        succeeds 0x3E00
        answers 0xFF, 0x0B00
        answers "a", 0x0700
        answers "b", 0x0800
        succeeds 0x3F00, bx, 0, cx, 9, dx, buffer
        expect ax, 4
        expect_bytes buffer, 13, 10, "cd"
        answers 0, 0x0B00

        ; The other ways to create.
        fails 0x50, 0x5B00, cx, 0, dx, "DATA.TXT"
        opens 0x5B00, cx, 0, dx, "NEW.TXT"
        succeeds 0x3E00
        fails 2, 0x6C00, bx, 2, cx, 0, dx, 0x01, si, "WIDE.TXT"
        opens 0x6C00, bx, 2, cx, 0, dx, 0x11, si, "WIDE.TXT"
        expect cx, 2
        succeeds 0x3E00
        opens 0x6C00, bx, 2, cx, 0, dx, 0x11, si, "WIDE.TXT"
        expect cx, 1
        succeeds 0x3E00
        fails 0x50, 0x6C00, bx, 2, cx, 0, dx, 0x10, si, "WIDE.TXT"
        opens 0x6C00, bx, 2, cx, 0, dx, 0x12, si, "DATA.TXT"
        expect cx, 3
        succeeds 0x4202, cx, 0, dx, 0
        expect ax, 0
        succeeds 0x3E00
        mov word [buffer], "\"
        mov word [other], "\"
        opens 0x5A00, cx, 0, dx, buffer
        succeeds 0x3E00
        opens 0x5A00, cx, 0, dx, other
        succeeds 0x3E00
        succeeds 0x4100, dx, buffer
        succeeds 0x4100, dx, other

        ; Devices exist in every folder that does, with any extension.
        opens 0x3C00, cx, 0, dx, "\nul.txt"
        succeeds 0x4400
        and dl, 0x8F
        expect dl, 0x84
        succeeds 0x4000, cx, 7, dx, buffer
        expect ax, 7
        succeeds 0x3F00, cx, 7, dx, buffer
        expect ax, 0
        succeeds 0x3E00
        fails 3, 0x3D00, dx, "NOWHERE\NUL"
        opens 0x3D02, dx, "CON"
        succeeds 0x4400
        expect dx, 0x80D3
        succeeds 0x4401, dx, 0x00F3
        succeeds 0x4400
        expect dx, 0x80F3
        fails 13, 0x4401, dx, 0x0100
        answers 0xFF, 0x4407
        succeeds 0x3E00
        succeeds 0x4408, bl, 3
        expect ax, 1
        fails 15, 0x4409, bl, 20

        ; Twenty handles, until the program asks for more.
        mov bp, 15
        call open_many
        fails 4, 0x3D00, dx, "DATA.TXT"
        succeeds 0x6700, bx, 30
        expect word [0x32], 30
        mov bp, 10
        call open_many
        expect ax, 29
        fails 4, 0x4500, bx, 5
        fails 4, 0x6700, bx, 20
        jmp finish

open_many:
        succeeds 0x3D00, dx, "DATA.TXT"
        dec bp
        jnz open_many
        ret
