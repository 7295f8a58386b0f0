; A new start address in mid-picture, and another just after the next retrace begins.
%include "pattern.inc"
        unchained_pattern
        wait_retrace
        mark
        wait_lines 200
        start_address 0x1234
        wait_retrace
        start_address 0x4321
        jmp $
