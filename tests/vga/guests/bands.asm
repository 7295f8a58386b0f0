; A new colour 0 in every horizontal blank. Leaves in the middle of its fourth frame.
%include "pattern.inc"
        known_colours
        wait_retrace
        mark
        mov si, 3 * 400 + 200
frame:  xor bx, bx
        colour 0, 0, 0, 0
line:   inc bx
        mov cx, bx
        shl cx, 2
        out_byte 0x3C8, 0
        out_byte 0x3C9, bl
        out_byte 0x3C9, ch
        wait_line_end
        out_byte 0x3C9, 0
        dec si
        jz done
        cmp bx, 400
        jb line
        jmp frame
done:   leave_program
