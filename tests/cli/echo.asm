; Logs "ready", then shows and logs each character that is typed. Enter ends it with their number.
        org     100h
        mov     si, ready
        mov     cx, 6
        mov     dx, 0E9h
        rep     outsb
next:   xor     ah, ah
        int     16h
        cmp     al, 13
        je      done
        out     0E9h, al
        mov     ah, 0Eh
        xor     bx, bx
        int     10h
        inc     byte [count]
        jmp     next
done:   mov     al, [count]
        mov     ah, 4Ch
        int     21h

ready:  db      "ready", 10
count:  db      0
