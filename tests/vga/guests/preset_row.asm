; Mode 13h with a split, and a preset row scan of 1.
%include "pattern.inc"
        chained_pattern
        line_compare 199
        out_index CRTC, 0x08, 1
        mark_and_stop
