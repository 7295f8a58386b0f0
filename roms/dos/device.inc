; The CON device: the keyboard through INT 16h, and the screen through INT 29h and INT 10h.
; The keyboard routines need DS at DOS's data, and change only AX.

CONTROL_C       equ 3
BELL            equ 7
BACKSPACE       equ 8
TAB             equ 9
LINE_FEED       equ 10
RETURN          equ 13
END_OF_FILE     equ 0x1A
ESCAPE          equ 0x1B

BIOS_CURSORS    equ 0x450
BIOS_PAGE       equ 0x462

control_break:
        push ds
        push DOS_DATA_SEGMENT
        pop ds
        mov byte [DATA_HELD_KEY], CONTROL_C
        pop ds
        iret

; Turns the BIOS's code in AX into DOS's: a grey key's E0h is 0, as for its twin on the keypad.
plain_key:
        cmp al, 0xE0
        jne .done
        test ah, ah
        jz .done
        mov al, 0
.done:  ret

; ZF if no key waits; otherwise its first byte is in AL.
peek_key:
        mov al, [DATA_HELD_KEY]
        test al, al
        jnz .done
        mov ah, 0x11
        int 0x16
        jz .done
        test ax, ax
        jnz .there
        mov ah, 0x10            ; Ctrl-Break leaves an empty key behind
        int 0x16
        jmp peek_key
.there: call plain_key
        or ah, 1
.done:  ret

; Waits for a byte, in AL. An extended key gives 0, and its scan code the next time.
take_key:
        mov al, 0
        xchg al, [DATA_HELD_KEY]
        test al, al
        jnz .done
        int 0x28
        mov ah, 0x10
        int 0x16
        test ax, ax
        jz take_key
        call plain_key
        test al, al
        jnz .done
        mov [DATA_HELD_KEY], ah
.done:  ret

; INT 29h: shows AL.
fast_output:
        trap UNIT_DOS, TRAP_SHOWN
        call teletype
        iret

teletype:
        push ax
        push bx
        push bp
        push ds
        push 0
        pop ds
        mov bh, [BIOS_PAGE]
        pop ds
        mov bl, 7
        mov ah, 0x0E
        int 0x10
        pop bp
        pop bx
        pop ax
        ret

; Shows AL, with a tab as blanks up to the next stop. Listeners get the tab itself.
show_cooked:
        cmp al, TAB
        je .tab
        int 0x29
        ret
.tab:   trap UNIT_DOS, TRAP_SHOWN
        push bx
        push ds
        push 0
        pop ds
        movzx bx, byte [BIOS_PAGE]
        add bx, bx
        mov bl, [BIOS_CURSORS + bx]
        pop ds
        mov al, ' '
.blank: call teletype
        inc bx
        test bl, 7
        jnz .blank
        mov al, TAB
        pop bx
        ret
