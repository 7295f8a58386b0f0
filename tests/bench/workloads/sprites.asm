; 16-bit, CPU-bound: 100 colour-keyed 24x24 sprites into a double buffer, then a copy to the screen.
%include "common.inc"
%ifndef PASSES
%define PASSES 1500
%endif
        set_mode 0x13
        mov di, art
        mov cx, 24 * 24
.art:   mov al, cl
        mul cl
        and al, 0x1C
        stosb
        loop .art
        mov ax, cs
        add ax, 0x1000
        mov [buffer], ax
.pass:  mov es, [buffer]
        xor di, di
        mov ax, 0x0101
        mov cx, 32000
        rep stosw
        mov bp, 100
.sprite:
        mov ax, [seed]
        imul ax, ax, 25173
        add ax, 13849
        mov [seed], ax
        xor dx, dx
        mov cx, 320 * 175
        div cx
        mov di, dx
        mov si, art
        mov dx, 24
.row:   mov cx, 24
.pixel: mov al, [si]
        inc si
        test al, al
        jz .clear
        mov [es:di], al
.clear: inc di
        dec cx
        jnz .pixel
        add di, 320 - 24
        dec dx
        jnz .row
        dec bp
        jnz .sprite
        push ds
        mov ds, [buffer]
        push 0xA000
        pop es
        xor si, si
        xor di, di
        mov cx, 32000
        rep movsw
        pop ds
        dec word [left]
        jnz .pass
        exit_with_checksum 64000
left:   dw PASSES
seed:   dw 1
buffer: dw 0
art:
