; The argument as the line compare, under a start address that is not 0.
%include "pattern.inc"
        unchained_pattern
        start_address 0x1234
        line_compare [ARGUMENT]
        mark_and_stop
