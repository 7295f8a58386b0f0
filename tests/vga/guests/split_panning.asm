; A split screen with panning 4, and the argument in attribute register 10h.
%include "pattern.inc"
        unchained_pattern
        line_compare 199
        attribute 0x13, 4
        attribute 0x10, [ARGUMENT]
        mark_and_stop
