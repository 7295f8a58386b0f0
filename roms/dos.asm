; DOS's entry points. INT 21h is at offset 0 and INT 20h at offset 20h.
%include "trap.inc"
        trap UNIT_DOS, 0
        iret
        align 32
        mov ax, 0x4C00
        int 0x21
