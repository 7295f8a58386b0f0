; Keeps every unit busy, so that a state saved from it has something in each section, and a damaged
; one is soon used. A lap of its loop and a frame of its tiny picture are both under a millisecond.
        org 0x100
        mov ax, 0x0D
        int 0x10
        xor ax, ax
        int 0x33
        mov ax, 1
        int 0x33
        mov ah, 0x3C
        xor cx, cx
        mov dx, name
        int 0x21
        mov bp, ax
        mov si, raster
        mov cx, (ports - raster) / 2
        mov dx, 0x3D4
        rep outsw
        mov cl, (name - ports) / 2
.port:  lodsb
        movzx dx, al
        outsb
        loop .port

.again: mov ah, 0x40
        mov bx, bp
        mov cx, 9
        mov dx, name
        int 0x21
        mov ax, 0x4200
        xor cx, cx
        mov dx, 3
        int 0x21
        mov ah, 0x4E
        mov dx, pattern
        int 0x21
        mov ah, 0x4F
        int 0x21
        mov ah, 6
        mov dl, 0xFF
        int 0x21
        mov ax, 3
        int 0x33
        mov ax, 0x0201
        mov bx, buffer
        mov cx, 1
        xor dx, dx
        int 0x13
        fld1
        faddp
        in al, 0x40
        in al, 0x61
        in al, 0x71
        mov dx, 0x3C9
        out dx, al
        hlt
        jmp .again

; 128 dots by 8 lines, of 16.
raster: dw 0x0C11, 0x0701, 0x0E06, 0x1007, 0x0A10, 0x0712, 0x0915, 0x0D16
; A fast timer, a tone, and the CMOS clock's periodic interrupt.
ports:  db 0x43, 0x34, 0x40, 0x00, 0x40, 0x02, 0x61, 0x03, 0x70, 0x0B, 0x71, 0x42, 0xA1, 0xCC
name:   db "WORK.TMP", 0
pattern: db "*.*", 0
buffer:
