; Beam-bound: a new colour 0 in the horizontal blank of 380 scan lines, in each of 700 frames.
%include "common.inc"
%ifndef FRAMES
%define FRAMES 700
%endif
        set_mode 0x13
        mov bp, FRAMES
.frame: wait_retrace
        cli
        mov cx, 380
.line:  mov dx, 0x3C8
        xor al, al
        out dx, al
        inc dx
        mov ax, bp
        add ax, cx
        and al, 63
        mov bl, al
        out dx, al
        out dx, al
        mov dx, 0x3DA
        wait_status 1, jnz
        wait_status 1, jz
        mov dx, 0x3C9
        mov al, bl
        out dx, al
        loop .line
        sti
        dec bp
        jnz .frame
        mov ax, 0x4C00
        int 0x21
