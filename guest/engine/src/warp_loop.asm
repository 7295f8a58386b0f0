; The vortex's inner loop.
%include "loops.inc"

SCREEN_WIDTH equ 320

; CX is u and DX is v, so their high bytes index the picture.
BEGIN_LOOP loop_warp
    LOAD to, es, di
    LOAD from, ds, si
    mov byte [bp + job.height], 8
.row:
    mov cx, [bp + job.u]
    mov dx, [bp + job.u + 2]
    mov si, [bp + job.u_step]
    push bp
    mov bp, [bp + job.u_step + 2]
%assign x 0
%rep 8
    mov bl, ch
    mov bh, dh
    mov al, [bx]
    mov ah, al
    mov [es:di + x], ax
    mov [es:di + x + SCREEN_WIDTH], ax
    add cx, si
    add dx, bp
    %assign x x + 2
%endrep
    pop bp
    mov eax, [bp + job.v]
    add [bp + job.u], eax
    mov eax, [bp + job.v_step]
    add [bp + job.u_step], eax
    add di, 2 * SCREEN_WIDTH
    dec byte [bp + job.height]
    jnz .row
    LEAVE_LOOP
END_FUNCTION
