; Bit 0 of CRTC register 17h clear.
%include "pattern.inc"
        unchained_pattern
        out_index CRTC, 0x17, 0xE2
        mark_and_stop
