; INT 16h.

LAST_OLD_CODE           equ 0x84        ; higher scan codes came with the enhanced keyboard
SET_TYPEMATIC           equ 0xF3
DEFAULT_TYPEMATIC       equ 0x2B
REPLY_POLLS             equ 4000        ; some milliseconds, at a port read each

key_services:
        push ds
        load_data_segment
        on ah, 0x01, .peek
        on ah, 0x11, .peek
        on ah, 0x00, .read
        on ah, 0x10, .read
        on ah, 0x02, .shifts
        on ah, 0x12, .all_shifts
        on ah, 0x03, .typematic
        on ah, 0x05, .store
        on ah, 0x09, .abilities
        on ah, 0x0A, .identity
.done:
        pop ds
        iret

; Interrupts come on for a moment, or a caller that has them off would poll for ever.
.peek:
        sti
        push bx
        cli
        call first_key
        pop bx
        pop ds
        push bp
        mov bp, sp
        jz .no_key
        and byte [caller_flags], ~ZERO_FLAG
        jmp .peeked
.no_key:
        or byte [caller_flags], ZERO_FLAG
.peeked:
        or word [caller_flags], INTERRUPT_FLAG
        pop bp
        iret

.read:
        push bx
        cli
        call first_key
        jnz .take
        push ax
        mov ax, 0x9002
        int 0x15
        pop ax
.wait:
        cli
        call first_key
        jnz .take
        trap UNIT_MACHINE, MACHINE_NO_KEY
        sti
        hlt
        jmp .wait
.take:
        call drop_key
        pop bx
        jmp .done

.all_shifts:
        mov al, [KEYS_HELD]
        mov ah, al
        and ax, (LEFT_CTRL | LEFT_ALT | SCROLL_LOCK | NUM_LOCK | CAPS_LOCK) << 8 | SYSTEM_REQUEST
        shl al, 5
        or ah, al
        mov al, [KEYBOARD_MODE]
        and al, RIGHT_CTRL | RIGHT_ALT
        or ah, al
.shifts:
        mov al, [SHIFTS]
        jmp .done

.store:
        cli
        push bx
        push si
        mov ax, cx
        call store_key
        setz al
        mov ah, 0x05
        pop si
        pop bx
        jmp .done

.abilities:
        mov al, 0x35                    ; functions 0300h, 0305h, 0Ah and 10h to 12h
        jmp .done

.identity:
        mov bx, 0x41AB
        jmp .done

.typematic:
        push ax
        mov ah, DEFAULT_TYPEMATIC
        test al, al
        jz .send_typematic
        cmp al, 5
        jne .typematic_done
        cmp bh, 3
        ja .typematic_done
        cmp bl, 0x1F
        ja .typematic_done
        mov ah, bh
        shl ah, 5
        or ah, bl
.send_typematic:
        mov al, SET_TYPEMATIC
        call send_to_keyboard
        mov al, ah
        call send_to_keyboard
.typematic_done:
        pop ax
        jmp .done

; Sends AL, which it changes, and waits until INT 9 has the reply or is plainly not getting it.
send_to_keyboard:
        and byte [KEYBOARD_LIGHTS], ~ACKNOWLEDGED
        out KEYBOARD_DATA, al
        sti
        push cx
        mov cx, REPLY_POLLS
.wait:
        in al, SYSTEM_PORT_B
        test byte [KEYBOARD_LIGHTS], ACKNOWLEDGED
        loopz .wait
        pop cx
        ret

; Changes BX.
drop_key:
        mov bx, [KEY_HEAD]
        call next_key_place
        mov [KEY_HEAD], bx
        ret

; Gives in AX the next key as function AH sees it, or sets the zero flag. The functions below 10h
; drop the keys that the old keyboard did not have. Changes BX.
first_key:
        mov bx, [KEY_HEAD]
        cmp bx, [KEY_TAIL]
        je .done
        mov bx, [bx]
        test bh, bh                     ; a character typed as a number
        jz .found
        test ah, 0x10
        jz .old
        cmp bl, ENHANCED_ONLY
        jmp .clear_mark
.old:
        cmp bh, GREY
        jne .not_keypad
        mov bh, SCAN_SLASH
        cmp bl, '/'
        je .found
        mov bh, SCAN_ENTER
.not_keypad:
        cmp bh, LAST_OLD_CODE
        ja .drop
        cmp bl, ENHANCED_ONLY
        je .drop
        cmp bl, GREY
.clear_mark:
        jne .found
        xor bl, bl
.found:
        mov ax, bx
        or bl, 1
.done:
        ret
.drop:
        call drop_key
        jmp first_key
