; Sets the timing that the command tail names, and keeps it. A monitor cannot follow the capitals.
%include "vga.inc"
        set_mode 0x13
        unlock_crtc
        case 'L', fast_lines
        case 'F', slow_frames
        case 'N', no_pulse
        out_byte 0x3C2, 0x67            ; 'w': 360 wide, by way of a line rate that is too high
        out_index CRTC, 0x00, 0x6B
hold:   mov cx, 4
.tick:  hlt
        loop .tick
        leave_program

fast_lines:
        out_byte 0x3C2, 0x67
        jmp hold

slow_frames:
        out_index CRTC, 0x07, 0x3E
        jmp hold

no_pulse:
        out_index CRTC, 0x10, 0xFF
        jmp hold
