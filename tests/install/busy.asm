; Draws a wave with the coprocessor and prints through DOS, so that every unit has work. The last
; letter of the command tail changes the wave.
        org 0x100
        mov ax, 0x13
        int 0x10
        push 0xA000
        pop es
        movzx bx, byte [0x80]
        mov al, [0x80 + bx]
        mov [scale], al
        xor di, di
.pixel: mov [value], di
        fild word [value]
        fsin
        fimul word [scale]
        fistp word [value]
        mov al, [value]
        mov cx, 16
        rep stosb
        test di, 0x3FF
        jnz .quiet
        mov ah, 2
        mov dl, '.'
        int 0x21
.quiet: cmp di, 64000
        jb .pixel
        jmp $
scale:  dw 0
value:  dw 0
