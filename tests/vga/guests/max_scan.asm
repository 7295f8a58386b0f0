; The argument in CRTC register 9, unchained.
%include "pattern.inc"
        unchained_pattern
        out_index CRTC, 0x09, [ARGUMENT]
        mark_and_stop
