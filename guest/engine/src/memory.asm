; memcpy, memmove and memset, which compilers call too.
%include "engine/function.inc"

FUNCTION memcpy
    push si
    push di
    mov di, ax
    mov si, dx
    shr cx, 1
    rep movsw
    adc cx, cx
    rep movsb
    pop di
    pop si
    RETURN
END_FUNCTION

FUNCTION memmove
    cmp ax, dx
    jbe memcpy
    push si
    push di
    mov di, ax
    mov si, dx
    add di, cx
    add si, cx
    dec di
    dec si
    std
    rep movsb
    cld
    pop di
    pop si
    RETURN
END_FUNCTION

FUNCTION memset
    push di
    mov di, ax
    xchg ax, dx
    mov ah, al
    shr cx, 1
    rep stosw
    adc cx, cx
    rep stosb
    mov ax, dx
    pop di
    RETURN
END_FUNCTION
