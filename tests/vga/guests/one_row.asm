; Offset 0, and the first four pixels of the one row rewritten between lines.
%include "pattern.inc"
        known_colours
        out_index CRTC, 0x13, 0
        wait_retrace
        mark
        xor bx, bx
line:   wait_line_end
        add bx, 0x0101
        mov bh, bl
        mov [es:0], bx
        mov [es:2], bx
        jmp line
