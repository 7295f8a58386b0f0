; A small game that logs nothing. Each key glides a 16x16 block eight steps, to the right or with
; the down arrow downwards; Esc leaves. The block starts at 40,50 in light red on a blue field.
;   SLOW     starts later, paints more slowly, and takes two frames a step
;   DOT      changes the block's pixel 5,7
;   GLITCH   shows a wrong pixel at 100,100 for the fifth step only
;   COUNTER  changes pixel 0,0 in every frame, like a frame-rate counter
        org     100h

%macro dawdle 1                         ; frames
%ifdef SLOW
        mov     bp, %1
%%more: call    retrace
        dec     bp
        jnz     %%more
%endif
%endmacro

        dawdle  23
        mov     ax, 13h
        int     10h
        dawdle  31
        push    0A000h
        pop     es
        xor     di, di
paint:  mov     al, 1
        mov     cx, 320 * 20
        rep     stosb
        dawdle  1
        cmp     di, 320 * 200
        jb      paint
        mov     al, 12
        call    block

idle:   call    retrace
%ifdef COUNTER
        inc     byte [es:0]
%endif
        mov     ah, 1
        int     16h
        jz      idle
        xor     ah, ah
        int     16h
        cmp     al, 27
        je      leave_game
        mov     si, 1
        cmp     ah, 50h
        jne     .glide
        mov     si, 320
.glide: mov     bx, 8
.step:  dawdle  1
        call    retrace
        mov     al, 1
        call    block
        add     [place], si
        mov     al, 12
        call    block
%ifdef GLITCH
        cmp     bx, 4
        sete    al
        inc     al
        mov     [es:320 * 100 + 100], al
%endif
        dec     bx
        jnz     .step
        jmp     idle

leave_game:
        mov     ax, 3
        int     10h
        mov     ax, 4C00h
        int     21h

block:  mov     di, [place]
        mov     dx, 16
.row:   mov     cx, 16
        rep     stosb
        add     di, 320 - 16
        dec     dx
        jnz     .row
%ifdef DOT
        cmp     al, 1
        je      .done
        mov     byte [es:di - 320 * 9 + 5], 14
%endif
.done:  ret

retrace:
        mov     dx, 3DAh
.leave: in      al, dx
        test    al, 8
        jnz     .leave
.enter: in      al, dx
        test    al, 8
        jz      .enter
        ret

place:  dw      320 * 50 + 40
