; Stripes slide to the left through a back buffer, and tear. docs/debugging.md finds out why.
; With BEHIND_THE_BEAM defined, it is cured.
        cpu 386
        org 100h

STATUS  equ 3DAh
RETRACE equ 8
BLANK   equ 1
WIDTH   equ 320
HEIGHT  equ 200

main:   mov ax, 13h
        int 10h
        call set_colours
.frame: call draw_stripes
        call wait_retrace
%ifdef BEHIND_THE_BEAM
        call wait_picture
%endif
        call present
        add byte [phase], 12
        mov ah, 1
        int 16h
        jz .frame
        mov ax, 3
        int 10h
        ret

; Entries 0 to 63 shade from night blue to amber.
set_colours:
        mov dx, 3C8h
        xor ax, ax
        out dx, al
        inc dx
.entry: mov al, ah
        out dx, al
        shr al, 1
        add al, 8
        out dx, al
        mov al, 80
        sub al, ah
        shr al, 2
        out dx, al
        inc ah
        cmp ah, 64
        jb .entry
        ret

draw_stripes:
        mov ax, cs
        add ah, 10h
        mov es, ax
        xor di, di
        mov bl, [phase]
.pixel: mov al, bl
        and al, 63
        stosb
        inc bl
        cmp di, WIDTH
        jb .pixel
        xor si, si
        mov cx, WIDTH * (HEIGHT - 1) / 4
        es rep movsd
        ret

wait_retrace:
        mov dx, STATUS
.end:   in al, dx
        test al, RETRACE
        jnz .end
.start: in al, dx
        test al, RETRACE
        jz .start
        ret

; Returns as the first line of the picture ends.
wait_picture:
        in al, dx
        test al, BLANK
        jnz wait_picture
.line:  in al, dx
        test al, BLANK
        jz .line
        ret

present:
        push ds
        push es
        pop ds
        push 0A000h
        pop es
        xor si, si
        xor di, di
        mov cx, WIDTH * HEIGHT / 2
        rep movsw
        pop ds
        ret

phase:  db 0
