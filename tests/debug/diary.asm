; Never the same twice: each frame mixes the timer, the keys so far and the size of the file that it
; appends them to into a pixel. It logs each key, and leaves on Q with the count of keys.
%include "vga.inc"

main:   set_mode 13h
        mov ah, 3Ch
        xor cx, cx
        mov dx, name
        int 21h
        mov [handle], ax
.frame: wait_retrace
        call take_key
        call plot
        inc word [frames]
        cmp byte [key], 'q'
        jne .frame
        mov al, [size]
        mov ah, 4Ch
        int 21h

take_key:
        mov ah, 1
        int 16h
        jz .none
        xor ah, ah
        int 16h
        mov [key], al
        out 0E9h, al
        mov ah, 40h
        mov bx, [handle]
        mov cx, 1
        mov dx, key
        int 21h
        mov ax, 4202h
        xor cx, cx
        xor dx, dx
        int 21h
        mov [size], ax
.none:  ret

plot:   push 40h
        pop es
        mov al, [es:6Ch]
        add al, [key]
        add al, [size]
        add al, [tint]
        push 0A000h
        pop es
        imul di, [frames], 97
        mov cx, 40
        rep stosb
        ret

name:   db "KEYS.TXT", 0
handle: dw 0
frames: dw 0
size:   dw 0
key:    db 0
tint:   db 1
