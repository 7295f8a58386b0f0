; For floppy.c: a size, and boot code that asks about its disk, reads it, writes it and formats it.
        db 4                            ; 180 KiB
        mov ah, 8
        int 0x13
        push 0x1000
        pop es
        xor bx, bx
        mov ax, 0x0204
        mov cx, 0x0102
        mov dx, 0x0000
        int 0x13
        mov ax, 0x0302
        int 0x13
        mov ax, 0x0509
        int 0x13
        mov ah, 0x15
        int 0x13
