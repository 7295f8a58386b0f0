; Writes seeded random values to the VGA's registers, a few each frame or so.
        cpu 386
        org 100h

main:   mov ax, 13h
        int 10h
        mov dx, 3D4h
        mov ax, 0011h           ; unlocks the timing
        out dx, ax
        mov esi, 1
.next:  imul esi, 1664525
        add esi, 1013904223
        mov eax, esi
        shr eax, 16
        mov bx, si
        shr bx, 12
        and bx, 6
        mov dx, [ports + bx]
        and al, [masks + bx]
        out dx, ax
        mov cx, 4000
        loop $
        jmp .next

ports:  dw 3D4h, 3D4h, 3C4h, 3CEh
masks:  dw 1Fh, 07h, 07h, 07h
