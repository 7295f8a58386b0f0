; The frame round a random program: mode 13h, a fast timer whose handler patches code, and fault
; handlers that start the program again. generator.c knows the offsets of the first four labels.
        org 0x100
        jmp near start
        db 0
ticks:  dw 0                            ; 104h
divisor: dw 0                           ; 106h
status: push dx                         ; 108h: reads the VGA's status, as a C library would
        mov dx, 0x3DA
        in al, dx
        pop dx
        ret
        times 0x10 - ($ - $$) db 0
patched: add bx, 0x1234                 ; 110h
        ret

start:  mov ax, 0x13
        int 0x10
        cli
        push 0
        pop ds
        xor bx, bx
.vector: mov word [bx], fault
        mov [bx + 2], cs
        add bx, 4
        cmp bx, 16 * 4
        jb .vector
        mov word [1 * 4], single_step
        mov word [8 * 4], timer
        mov al, 0x34
        out 0x43, al
        mov ax, [cs:divisor]
        out 0x40, al
        mov al, ah
        out 0x40, al
        push 0x3000
        pop ds
        push 0x3800
        pop es
        push 0xA000
        pop fs
        push 0xFFF0
        pop gs
fault:  mov ax, 0x5000
        mov ss, ax
        mov esp, 0x8000
        imul si, [cs:ticks], 0x4F1B
        xor di, si
        sti
        jmp body

timer:  push ax
        pushf
        pop ax
        inc word [cs:ticks]
        add [cs:patched + 2], ax
        mov al, 0x20
        out 0x20, al
        pop ax
single_step:
        iret

        times 0x100 - ($ - $$) db 0
body:                                   ; 200h
