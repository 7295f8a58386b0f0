; Memory blocks, as the calls answer and as the chain lies in memory.
%include "probe.inc"

main:   mov si, cs
        add si, 0x1001          ; the first free segment
        fails 8, 0x4800, bx, 0xFFFF
        add bx, si
        expect bx, 0x9FFF
        succeeds 0x4800, bx, 0x100
        expect ax, si
        dec ax
        mov es, ax
        mov dx, cs
        expect byte [es:0], "M"
        expect word [es:1], dx
        expect word [es:3], 0x100
        succeeds 0x4800, bx, 1
        succeeds 0x4800, bx, 0x10
        mov di, ax
        succeeds 0x4800, bx, 1
        succeeds 0x4900, es, si
        succeeds 0x4900, es, di

        ; There are holes of 100h and 10h paragraphs now, and the rest.
        succeeds 0x5800
        expect ax, 0
        succeeds 0x5801, bx, 1
        succeeds 0x4800, bx, 0x10
        expect ax, di
        succeeds 0x5801, bx, 2
        succeeds 0x4800, bx, 0x20
        expect ax, 0x9FFF - 0x20
        mov es, ax
        succeeds 0x4900
        fails 1, 0x5801, bx, 3
        succeeds 0x5801, bx, 0
        succeeds 0x4800, bx, 0x10
        expect ax, si

        succeeds 0x4A00, es, si, bx, 0x80
        fails 8, 0x4A00, bx, 0x200
        expect bx, 0x100
        succeeds 0x4A00, bx, 0
        lea ax, [si + 0x40]
        mov es, ax
        fails 9, 0x4900

        ; The chain leads from the list of lists to the top of memory, by way of this program.
        dos 0x5200
        mov dx, [es:bx - 2]
        xor bp, bp
.walk:  mov es, dx
        inc dx
        mov ax, cs
        cmp ax, dx
        jne .other
        inc bp
        expect_bytes 8, "MEMORY", 0
.other: add dx, [es:3]
        cmp byte [es:0], "M"
        je .walk
        expect byte [es:0], "Z"
        expect dx, 0x9FFF
        expect bp, 1

        dec si
        mov es, si
        mov byte [es:0], 0
        fails 7, 0x4800, bx, 1
        mov byte [es:0], "M"
        jmp finish
