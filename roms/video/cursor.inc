; The cursor and the pages: functions 01h to 05h.

LAST_CURSOR     equ 7

; Brings page BH into the mode's range, and gives that page's cursor in DX and the mode in SI.
cursor_of_page:
        call current_mode
        and bh, [cs:si + mode.last_page]
.any_mode:
        push bx
        movzx bx, bh
        add bx, bx
        mov dx, [CURSORS + bx]
        pop bx
        ret

; There are eight cursors, however few pages the mode has.
get_cursor:
        and bh, LAST_CURSOR
        call cursor_of_page.any_mode
        mov [bp + caller.dx], dx
        mov ax, [CURSOR_SHAPE]
        mov [bp + caller.cx], ax
        ret

; Moves page BH's cursor to row DH and column DL. Changes AX, BX and DX.
set_cursor:
        and bh, LAST_CURSOR
        mov al, bh
        movzx bx, al
        add bx, bx
        mov [CURSORS + bx], dx
        cmp al, [ACTIVE_PAGE]
        jne nothing
        mov al, [COLUMNS]
        mul dh
        movzx bx, dl
        add bx, ax
        mov ax, [PAGE_START]
        shr ax, 1
        add bx, ax
        mov al, CR_CURSOR
        jmp write_crtc_pair

select_page:
        call current_mode
        cmp al, [cs:si + mode.last_page]
        ja nothing
        mov [ACTIVE_PAGE], al
        xor ah, ah
        mul word [PAGE_SIZE]
        mov [PAGE_START], ax
        mov bx, ax
        cmp byte [cs:si + mode.kind], KIND_TEXT
        jne .start
        shr bx, 1
.start:
        mov al, CR_START
        call write_crtc_pair
        mov bh, [ACTIVE_PAGE]
        call cursor_of_page
        jmp set_cursor

; Programs give lines CH to CL as if characters were eight lines high, so unless told otherwise
; this sorts the shape into overbar, underline, half block or block, and draws that.
set_cursor_shape:
        mov [CURSOR_SHAPE], cx
        mov bx, cx
        test byte [VIDEO_CONTROL], EXACT_CURSOR
        jnz .write
        test cx, 0xE0E0                 ; hidden, or skewed
        jnz .write
        mov al, [CHARACTER_HEIGHT]
        dec al                          ; the last line
        cmp cl, ch
        jb .split
        cmp cl, 3
        jbe .write
        mov bl, al
        sub cl, ch
        cmp cl, 2
        jbe .underline
        cmp ch, 2
        jbe .write
        mov bh, [CHARACTER_HEIGHT]
        shr bh, 1
        jmp .write
.split:
        test cl, cl
        jz .write
        mov bh, cl
        mov bl, al
        jmp .write
.underline:
        cmp al, 12                      ; tall characters leave their last line free
        jbe .thickness
        dec bl
.thickness:
        mov bh, bl
        sub bh, cl
.write:
        mov al, CR_CURSOR_SHAPE
        jmp write_crtc_pair

read_light_pen:
        mov byte [bp + caller.ah], 0
        ret
