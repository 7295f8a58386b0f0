; Text that moves the cursor and scrolls: functions 0Eh and 13h.

BELL            equ 7
BACKSPACE       equ 8
LINE_FEED       equ 10
RETURN          equ 13

BELL_PERIOD     equ 1331                ; 896 Hz
BELL_REFRESHES  equ 8286                ; an eighth of a second

STRING_MOVES_CURSOR     equ 1
STRING_HAS_ATTRIBUTES   equ 2

; As with IBM's, this writes to the active page whatever BH says.
teletype:
        mov bh, [ACTIVE_PAGE]
        xor ah, ah
; Types AL on page BH, with BL and AH as for put_characters.
type_character:
        call cursor_of_page
        cmp al, RETURN
        jbe .control
.printable:
        call locate_cell
        push bx
        xor bh, bh
        mov cx, 1
        call put_characters
        pop bx
        inc dl
        cmp dl, [COLUMNS]
        jb set_cursor
        xor dl, dl
.line_feed:
        cmp dh, [LAST_ROW]
        jae .scroll
        inc dh
        jmp set_cursor

.control:
        on al, LINE_FEED, .line_feed
        on al, RETURN, .return
        on al, BELL, ring_bell
        cmp al, BACKSPACE
        jne .printable
        sub dl, 1
        jnc set_cursor
.return:
        xor dl, dl
        jmp set_cursor

; The new row takes the attribute that is under the cursor.
.scroll:
        mov dh, [LAST_ROW]
        pusha
        call set_cursor
        popa
        xor al, al
        cmp byte [cs:si + mode.kind], KIND_TEXT
        jne .have_fill
        call locate_cell
        mov al, [es:di + 1]
.have_fill:
        push word [PAGE_START]
        cmp bh, [ACTIVE_PAGE]
        je .have_page
        call page_offset
        mov [PAGE_START], di
.have_page:
        mov bh, al
        mov al, 1
        xor cx, cx
        mov dx, 0xFFFF
        call scroll_up
        pop word [PAGE_START]
        ret

; Timed by the refresh toggle, so it needs no interrupts.
ring_bell:
        outb TIMER_COMMAND, 0xB6
        outb TIMER_2, BELL_PERIOD & 0xFF
        outb TIMER_2, BELL_PERIOD >> 8
        in al, SYSTEM_PORT_B
        push ax
        or al, SPEAKER_ON
        out SYSTEM_PORT_B, al
        mov cx, BELL_REFRESHES
.refresh:
        mov ah, al
        xor bl, bl                      ; gives up if a program has stopped the refresh timer
.poll:
        in al, SYSTEM_PORT_B
        and al, REFRESH_TOGGLE
        dec bl
        jz .done
        cmp al, ah
        je .poll
        loop .refresh
.done:
        pop ax
        out SYSTEM_PORT_B, al
        ret

write_string:
        cmp al, STRING_MOVES_CURSOR | STRING_HAS_ATTRIBUTES
        ja nothing
        jcxz .done
        call cursor_of_page
        push dx
        push bx
        mov dx, [bp + caller.dx]
        call set_cursor
        mov bx, [bp + caller.bx]
        mov si, [bp + caller.bp]
.character:
        mov es, [bp + caller.es]
        es lodsb
        test byte [bp + caller.al], STRING_HAS_ATTRIBUTES
        jz .type
        mov bl, [es:si]
        inc si
.type:
        pusha
        mov ah, 1
        call type_character
        popa
        loop .character
        pop bx
        pop dx
        test byte [bp + caller.al], STRING_MOVES_CURSOR
        jz set_cursor
.done:
        ret
