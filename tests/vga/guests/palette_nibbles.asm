; Attribute register 1 changed to 9 in mode 13h.
%include "pattern.inc"
        chained_pattern
        mov dx, STATUS
        in al, dx
        out_byte 0x3C0, 1
        out_byte 0x3C0, 9
        out_byte 0x3C0, 0x20
        mark_and_stop
