; In mode 12h, logs "ready" and waits for the left button. Then it logs the pointer's place as two
; words, and exits.
        org     100h
        mov     ax, 12h
        int     10h
        xor     ax, ax
        int     33h
        mov     si, ready
        mov     cx, 6
        call    log
poll:   hlt
        mov     ax, 5
        xor     bx, bx
        int     33h
        test    bx, bx
        jz      poll
        mov     [place], cx
        mov     [place + 2], dx
        mov     si, place
        mov     cx, 4
log:    mov     dx, 0E9h
        rep     outsb
        ret

ready:  db      "ready", 10
place:  dw      0, 0
