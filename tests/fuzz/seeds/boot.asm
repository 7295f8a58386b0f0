; A boot sector that reads and writes its disk. The last byte asks floppy.c for 1.44 MB.
        org 0x7C00
        mov ah, 8
        int 0x13
        push 0x1000
        pop es
        xor bx, bx
        mov ax, 0x0204
        mov cx, 0x0102
        mov dx, 0x0100
        int 0x13
        mov ax, 0x0302
        int 0x13
        hlt
        times 510 - ($ - $$) db 0
        dw 0xAA55
        db 7
