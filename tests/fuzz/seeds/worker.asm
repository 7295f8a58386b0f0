; Keeps every unit busy, so that a state saved from it has something in each section.
        org 0x100
        mov ax, 0x0D
        int 0x10
        xor ax, ax
        int 0x33
        mov ax, 1
        int 0x33
        mov ah, 0x3C
        xor cx, cx
        mov dx, name
        int 0x21
        mov bx, ax
.again: mov ah, 0x40
        mov cx, 9
        mov dx, name
        int 0x21
        mov ax, 0x4200
        xor cx, cx
        mov dx, 3
        int 0x21
        mov ah, 0x4E
        mov dx, pattern
        int 0x21
        mov ah, 0x4F
        int 0x21
        mov ah, 6
        mov dl, 0xFF
        int 0x21
        mov ah, 2
        mov dl, '*'
        int 0x21
        fld1
        faddp
        mov ah, 2
        int 0x1A
        in al, 0x40
        jmp .again
name:   db "WORK.TMP", 0
pattern: db "*.*", 0
