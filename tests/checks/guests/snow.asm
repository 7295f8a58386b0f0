; A colour in each of four frames, written when the command tail says. Capitals make snow.
%include "vga.inc"
        set_mode 0x13
        cli
        mov bp, 4
        case 'U', unpaced
next:   wait_retrace
        case 'r', write                 ; in retrace
        wait_lines 50
        case 'h', blank
        case 'o', screen_off
        wait_status 1, jnz
        case 'B', bios
write:  colour 7, 1, 2, 3               ; 'A': in the active picture
done:   dec bp
        jnz next
        leave_program

unpaced:                                ; never looks at the beam
        mov cx, 100
.again: colour 7, cl, 2, 3
        loop .again
        mov cx, 5000
        loop $
        dec bp
        jnz unpaced
        leave_program

blank:  wait_status 1, jnz              ; only the last byte reaches the DAC's memory
        out_byte 0x3C8, 7
        out_byte 0x3C9, 1
        out dx, al
        wait_status 1, jz
        out_byte 0x3C9, 3
        jmp done

screen_off:
        out_index SEQUENCER, 1, 0x21
        wait_status 1, jnz
        jmp write

bios:   mov ax, 0x1012
        xor bx, bx
        mov cx, 16
        xor dx, dx
        int 0x10
        jmp done
