; A .COM program with a little of each kind of instruction, for mutations to start from.
        org 0x100
        push 0xB800
        pop es
        mov cx, 9
        rep movsw
        mov cl, 3
.again: add eax, [ebx + ecx * 2]
        shld [bx], ax, cl
        imul dx, [si], 320
        bts [di], cx
        inc byte [.patched + 1]
.patched:
        mov al, 0
        call .near
        loop .again
        fild word [bx]
        fsqrt
        mov dx, 0x3DA
        in al, dx
        out 0x42, al
        mov ah, 0x30
        int 0x21
        div cx
.near:  enter 4, 1
        leave
        ret
