; Twelve ticks, with the work that the command tail names. The capital misses one frame.
%include "vga.inc"
        set_mode 0x13
        cli
        mov bp, 12
next:   wait_retrace
        mov bx, 10                      ; milliseconds of work: 's' is steady at 70 Hz
        case 'h', overrun               ; steady at half the rate
        cmp bp, 5
        jne work
        case 'O', overrun
        case 'p', long_pause
work:   mov cx, 2500
        loop $
        dec bx
        jnz work
        dec bp
        jnz next
        leave_program

overrun:
        mov bx, 20
        jmp work

long_pause:
        mov bx, 400
        jmp work
