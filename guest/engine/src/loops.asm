; Opaque copies and fills.
%include "loops.inc"

; Steps both pointers by the amounts given, and repeats from ROW while the height lasts.
; TO_SKIP, FROM_SKIP, COUNTER, ROW
%macro NEXT_ROW 4
    add di, %1
    js %%fix_to
%%to_ready:
%ifnidn %2, none
    add si, %2
    js %%fix_from
%%from_ready:
%endif
    dec %3
    jnz %4
    LEAVE_LOOP
%%fix_to:
    RENORMALISE es, di, %%to_ready
%ifnidn %2, none
%%fix_from:
    RENORMALISE ds, si, %%from_ready
%endif
%endmacro

; Turns the pitches into the gaps between rows, for loops that advance as they go.
%macro PITCHES_TO_GAPS 0
    mov cx, [bp + job.width]
    sub [bp + job.to_pitch], cx
    sub [bp + job.from_pitch], cx
%endmacro

; MOVS or STOS, FROM_SKIP. A bus cycle to video memory costs the same for a word as for a byte, so
; each row is split as: a byte to reach an even address, dwords, a word, a byte.
%macro STRING_ROWS 2
    PITCHES_TO_GAPS
    mov dx, [bp + job.height]
    mov bx, di
    and bx, 1
    sub cx, bx
    mov [bp + job.u], bx
    mov bx, cx
    shr bx, 2
    and cx, 3
    cmp cx, 0
    jne .ragged
    cmp [bp + job.u], cx
    jne .ragged
.even_row:
    mov cx, bx
    rep %{1}d
    NEXT_ROW [bp + job.to_pitch], %2, dx, .even_row
.ragged:
    mov [bp + job.v], cl
    xor cx, cx
.ragged_row:
    mov cl, [bp + job.u]
    rep %{1}b
    mov cx, bx
    rep %{1}d
    mov cl, [bp + job.v]
    shr cl, 1
    rep %{1}w
    adc cl, cl
    rep %{1}b
    NEXT_ROW [bp + job.to_pitch], %2, dx, .ragged_row
%endmacro

BEGIN_LOOP loop_copy
    LOAD to, es, di
    LOAD from, ds, si
    STRING_ROWS movs, [bp + job.from_pitch]
END_FUNCTION

BEGIN_LOOP loop_fill
    LOAD to, es, di
    movzx eax, byte [bp + job.value]
    imul eax, 0x01010101
    STRING_ROWS stos, none
END_FUNCTION

; Wider moves would leave the latches holding only the last byte read.
BEGIN_LOOP loop_latches
    LOAD to, es, di
    LOAD from, ds, si
    mov ax, [bp + job.width]
    mov bx, [bp + job.to_pitch]
    mov dx, [bp + job.from_pitch]
    mov bp, [bp + job.height]
    sub bx, ax
    sub dx, ax
.row:
    mov cx, ax
    rep movsb
    add di, bx
    add si, dx
    dec bp
    jnz .row
    LEAVE_LOOP
END_FUNCTION

BEGIN_LOOP loop_gather
    LOAD to, es, di
    LOAD from, ds, si
    mov dx, [bp + job.width]
    sub [bp + job.to_pitch], dx
.row:
    mov bx, si
    mov cx, dx
    test di, 1
    jz .even
    mov al, [bx]
    stosb
    add bx, 4
    dec cx
.even:
    sub cx, 4
    jb .rest
.four:
    mov al, [bx + 8]
    mov ah, [bx + 12]
    shl eax, 16
    mov al, [bx]
    mov ah, [bx + 4]
    stosd
    add bx, 16
    sub cx, 4
    jae .four
.rest:
    add cx, 4
    jz .row_done
.one:
    mov al, [bx]
    stosb
    add bx, 4
    dec cx
    jnz .one
.row_done:
    NEXT_ROW [bp + job.to_pitch], [bp + job.from_pitch], word [bp + job.height], .row
END_FUNCTION

BEGIN_LOOP loop_scatter
    LOAD to, es, di
    LOAD from, ds, si
    mov dx, [bp + job.width]
    sub [bp + job.from_pitch], dx
.row:
    mov bx, di
    mov cx, dx
.one:
    lodsb
    mov [es:bx], al
    add bx, 4
    dec cx
    jnz .one
    NEXT_ROW [bp + job.to_pitch], [bp + job.from_pitch], word [bp + job.height], .row
END_FUNCTION
