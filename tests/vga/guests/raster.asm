; Measures the raster of mode 13h, or with the argument "X" or "D" of mode X or 0Dh, by
; the status register and the timer. Logs, as words: the displayed lines; the timer ticks from the
; first line's end to the last one's, and from there to retrace; and the ticks of each of 20 frames.
%include "pattern.inc"
        case 'D', mode_0d
        set_mode 0x13
        cmp byte [ARGUMENT], 'X'
        jne measure
        out_byte 0x3C2, 0xE3
        mov si, mode_x
        mov cx, 7
        mov dx, CRTC
        rep outsw
        jmp measure
mode_0d:
        set_mode 0x0D
measure:
        cli
        out_byte 0x43, 0x34             ; mode 2 counts down by one
        out_byte 0x40, 0
        out dx, al
        wait_retrace
        wait_retrace
        xor bp, bp
line:   wait_line_end
        call elapsed
        inc bp
        cmp bp, 1
        je .poll
        add [display], ax
.poll:  mov dx, STATUS
        in al, dx
        test al, 1
        jz line
        test al, 8
        jz .poll
        call elapsed
        mov bx, ax
        log_word bp
        log_word [display]
        log_word bx
        mov cx, 20
frame:  wait_retrace
        call elapsed
        log_word ax
        loop frame
        leave_program

elapsed:                                ; AX: timer ticks since the last call
        out_byte 0x43, 0
        in al, 0x40
        mov ah, al
        in al, 0x40
        xchg al, ah
        xchg ax, [count]
        sub ax, [count]
        ret

mode_x: dw 0x2C11, 0x0D06, 0x3E07, 0xEA10, 0xDF12, 0xE715, 0x0616
count:  dw 0
display: dw 0
