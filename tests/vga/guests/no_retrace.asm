; Retrace start beyond the vertical total. Logs a byte if bit 3 ever rises.
%include "pattern.inc"
        known_colours
        wait_lines 1
        out_index CRTC, 0x10, 0xFF
        mark
        wait_status 8, jz
        mark
        jmp $
