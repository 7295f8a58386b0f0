; Logs entries 7 and 8 after a write through the read index, and 0 after a lone red.
%include "pattern.inc"
        known_colours
        out_byte 0x3C7, 7
        out_byte 0x3C9, 40
        out_byte 0x3C9, 41
        out_byte 0x3C9, 42
        out_byte 0x3C8, 0
        out_byte 0x3C9, 63
        out_byte 0x3C7, 7
        mov cx, 6
        call log
        out_byte 0x3C7, 0
        mov cx, 3
        call log
        leave_program

log:    mov dx, 0x3C9
        in al, dx
        out 0xE9, al
        loop log
        ret
