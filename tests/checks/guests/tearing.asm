; Five updates of the screen, made in the way that the command tail names. Capitals tear.
%include "vga.inc"
        set_mode 0x13
        fill 0, 64000, 1
        cli
        mov bx, 5 << 8 | 2              ; BH counts, BL is the colour
next:   wait_retrace
        inc bx
        case 'W', whole
        case 'b', behind
        case 'S', sprite
        case 't', two_sprites
        case 'u', unchanged
        case 'C', columns
        case 'd', dark
done:   dec bh
        jnz next
        leave_program

behind: wait_lines 2                    ; the copy follows the beam, and never catches it
whole:  call copy
        jmp done

unchanged:
        mov bl, 1
        jmp whole

dark:   out_byte 0x3C6, 0               ; every pixel has one colour
        jmp whole

sprite: wait_lines 100                  ; the beam is in the middle of it
        mov di, 42 * 320 + 100
        call square
        jmp done

two_sprites:
        wait_lines 200                  ; one shows in the next frame, the other in this
        mov di, 20 * 320 + 100
        call square
        mov di, 160 * 320 + 100
        call square
        jmp done

columns:
        wait_lines 100
        mov si, 8
.column:
        mov di, si
        mov cx, 200
.pixel: mov [es:di], bl
        add di, 320
        loop .pixel
        dec si
        jnz .column
        jmp done

copy:   xor di, di                      ; as slow as a copy from RAM
        mov si, 200
        mov al, bl
        mov ah, bl
.row:   mov cx, 160
        rep stosw
        dec si
        jnz .row
        ret

square: mov si, 16
        mov al, bl
.row:   mov cx, 16
        rep stosb
        add di, 320 - 16
        dec si
        jnz .row
        ret
