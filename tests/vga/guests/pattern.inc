; Mode 13h with known colours and known memory: see pattern() and rig_colour() in the tests.
%include "vga.inc"

; Ends the test's wait. The frames that follow are the ones that it looks at.
%macro mark 0
        out 0xE9, al
%endmacro

%macro mark_and_stop 0
        wait_retrace
        mark
        jmp $
%endmacro

%macro line_compare 1                   ; below 256
        out_index CRTC, 0x18, %1
        out_index CRTC, 0x07, 0x0F
        out_index CRTC, 0x09, 0x01
%endmacro

%macro known_colours 0
        set_mode 0x13
        cli
        xor bx, bx
%%entry:
        mov cl, bl
        and cl, 15
        mov ch, bl
        shr ch, 4
        colour bl, cl, ch, 1
        inc bl
        jnz %%entry
%endmacro

%macro unchained_pattern 0
        known_colours
        unchain
        mov bx, 1                       ; BL is the map mask, BH what the plane adds
%%plane:
        out_index SEQUENCER, 2, bl
        xor dx, dx
%%byte: mov al, dh
        add al, bh
        stosb
        add dx, 0x9E37
        jnz %%byte
        add bh, 67
        shl bl, 1
        cmp bl, 16
        jb %%plane
        out_index SEQUENCER, 2, 15
%endmacro

%macro chained_pattern 0
        unchained_pattern
        out_index SEQUENCER, 0x04, 0x0E
        out_index CRTC, 0x14, 0x40
        out_index CRTC, 0x17, 0xA3
%endmacro

ARGUMENT equ 0x82                       ; a byte that the test sets
