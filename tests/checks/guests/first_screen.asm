; What every program does at its start, with no regard for the beam: modes, a palette, a picture.
%include "vga.inc"
        set_mode 0x12
        fill 0, 38400, 0x55
        wait_retrace
        wait_retrace
        wait_retrace
        set_mode 0x03
        mov bp, 30
scroll: mov ax, 0x0E0A
        int 0x10
        mov ax, 0x0E41
        int 0x10
        dec bp
        jnz scroll
        set_mode 0x13
        call palette
        call palette
        fill 0, 64000, 1
        fill 320 * 20, 320 * 170, 2
        call palette
        wait_retrace
        wait_retrace
        set_mode 0x03
        leave_program

palette:
        out_byte 0x3C8, 0
        inc dx
        mov cx, 768
.byte:  mov al, cl
        out dx, al
        loop .byte
        ret
