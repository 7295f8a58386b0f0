; Four flips, made in the way that the command tail names. The capital is torn.
%include "vga.inc"
        set_mode 0x13
        cli
        mov bx, 0x1234
        mov bp, 4
        out_index CRTC, 0x0C, 0x40      ; a lone half must not put later pairs out of step
next:   wait_retrace
        add bx, 0x0101
        case 'A', across
        case 't', together
        case 's', same_low_byte
done:   dec bp
        jnz next
        leave_program

same_low_byte:
        mov bl, 0
across: out_index CRTC, 0x0C, bh
        wait_retrace
        out_index CRTC, 0x0D, bl
        jmp done

together:
        out_index CRTC, 0x0D, bl
        out_index CRTC, 0x0C, bh
        jmp done
