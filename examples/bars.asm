; The guest of frame_test.c: sixteen upright bars in mode 13h, until a key is pressed.
        org 0x100
        mov ax, 0x13
        int 0x10
        push 0xA000
        pop es
        xor di, di
        xor ax, ax
.bar:   mov cx, 20
        rep stosb
        inc ax
        and al, 15
        cmp di, 320 * 200
        jb .bar
        mov ah, 0
        int 0x16
        mov ax, 0x4C00
        int 0x21
