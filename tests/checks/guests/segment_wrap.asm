; A word at the end of a segment: 'P' passes it, and anything else fits.
%include "vga.inc"
        push 0x8000
        pop es
        mov di, 0xFFFE
        cmp byte [0x82], 'P'
        jne store
        inc di
store:  mov [es:di], ax
        leave_program
