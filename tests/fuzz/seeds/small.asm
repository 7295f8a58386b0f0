; A small MZ file with one relocation.
        db "MZ"
        dw end - $$, 1, 1, 2, 0x10, 0xFFFF, 0, 0x100, 0, 0, 0, 0x1C, 0
        dw 1, 0
        mov ax, 0
        mov ds, ax
        mov ax, 0x4C00
        int 0x21
end:
