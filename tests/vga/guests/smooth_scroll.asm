; One pixel a frame: the start address before retrace, and the panning during it.
%include "pattern.inc"
        unchained_pattern
        wait_retrace
        mark
        xor si, si
next:   inc si
        wait_lines 1
        mov cx, si
        shr cx, 2
        start_address cx
        wait_retrace
        mov bx, si
        and bl, 3
        add bl, bl
        attribute 0x13, bl
        jmp next
