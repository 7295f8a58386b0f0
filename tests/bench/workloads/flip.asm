; Retrace-bound, like most games: mode Z, a small drawing and a page flip in each of 700 frames.
%include "common.inc"
%ifndef FRAMES
%define FRAMES 700
%endif
        set_mode_z
        mov bp, FRAMES
        xor bx, bx
.frame: xor bh, 0x80
        lea di, [bx + 8000]
        mov ax, bp
        and ax, 63
        add di, ax
        mov ax, bp
        mov si, 64
.row:   mov cx, 16
        rep stosb
        add di, 80 - 16
        dec si
        jnz .row
        mov dx, 0x3D4
        mov al, 0x0C
        mov ah, bh
        out dx, ax
        wait_retrace
        dec bp
        jnz .frame
        exit_with_checksum 32000
