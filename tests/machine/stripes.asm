; Paints row n of mode 13h in colour n, 90 times over, then all white, and exits in mid-frame.
        org 0x100
        mov ax, 0x13
        int 0x10
        push 0xA000
        pop es
        mov bp, 90
.pass:  xor di, di
        xor ax, ax
.row:   mov cx, 160
        rep stosw
        add ax, 0x0101
        cmp al, 200
        jb .row
        dec bp
        jnz .pass
        mov dx, 0x3DA
.busy:  in al, dx
        test al, 8
        jz .busy
        xor di, di
        mov ax, 0x0F0F
        mov cx, 8000
        rep stosw
        mov ah, 9
        mov dx, done
        int 0x21
        mov ax, 0x4C2A
        int 0x21
done:   db "done$"
