; Options, and what the BIOS says of itself: functions 12h, 1Ah and 1Bh.

; A function that a VGA has and an EGA lacks says so by giving its own number in AL.
%macro confirm 0
        mov ah, [bp + caller.ah]
        mov [bp + caller.al], ah
%endmacro

option_services:
        on bl, 0x10, .describe
        cmp bl, 0x30
        jb nothing
        je .scan_lines
        cmp al, 1
        ja nothing
        on bl, 0x31, .default_palette
        on bl, 0x32, .memory
        on bl, 0x33, .gray
        on bl, 0x34, .cursor
        cmp bl, 0x36
        jne nothing
        call switch_screen_off
.done:
        confirm
        ret

.describe:
        test byte [VIDEO_CONTROL], MONO_ACTIVE
        setnz bh
        mov bl, 3                       ; 256 KiB
        mov [bp + caller.bx], bx
        movzx cx, byte [VIDEO_SWITCHES]
        and cl, 0x0F
        mov [bp + caller.cx], cx
        ret

.scan_lines:
        mov bx, SWITCHES_CGA << 8 | LINES_200
        on al, 0, .have_lines
        mov bx, SWITCHES_ENHANCED << 8
        on al, 1, .have_lines
        mov bl, LINES_400
        cmp al, 2
        jne nothing
.have_lines:
        and byte [VIDEO_OPTIONS], ~(LINES_200 | LINES_400) & 0xFF
        or [VIDEO_OPTIONS], bl
        mov [VIDEO_SWITCHES], bh
        jmp .done

.memory:
        mov bl, al
        mov dx, MISC_READ
        in al, dx
        or al, MISC_MEMORY_ON
        add bl, bl
        xor al, bl
        mov dx, MISC_WRITE
        out dx, al
        jmp .done

.cursor:
        mov si, VIDEO_CONTROL
        mov bl, EXACT_CURSOR
        jmp .flag
.gray:
        xor al, 1
        mov bl, GRAY_SUMMING
        jmp .option
.default_palette:
        mov bl, KEEP_PALETTE
.option:
        mov si, VIDEO_OPTIONS
.flag:
        or [si], bl
        test al, al
        jnz .done
        xor [si], bl
        jmp .done

; The table of displays is a count, three more bytes, and pairs of display codes.
DISPLAY_PAIRS   equ 4
COLOUR_VGA      equ 8

display_combination:
        cmp al, 1
        ja nothing
        mov word [bp + caller.ax], 0x001A
        je .set
        call active_displays
        mov [bp + caller.bx], ax
        ret
.set:
        mov dx, bx
        mov bx, more_pointers.displays
        call follow_further_pointer
        jz nothing
        mov cl, [es:si]
        add si, DISPLAY_PAIRS
        mov ch, -1
.pair:
        inc ch
        cmp ch, cl
        jae nothing
        es lodsw
        on ax, dx, .found
        xchg al, ah
        cmp ax, dx
        jne .pair
.found:
        mov [DISPLAY_INDEX], ch
        ret

; Gives the active display's code in AL and the other's in AH, or FFh in both. Changes BX, SI, ES.
active_displays:
        mov ax, 0xFFFF
        mov bx, more_pointers.displays
        call follow_further_pointer
        jz .done
        movzx bx, byte [DISPLAY_INDEX]
        cmp bl, [es:si]
        jae .done
        add bx, bx
        mov ax, [es:si + DISPLAY_PAIRS + bx]
        xchg al, ah                     ; the table has this adapter second
.done:
        ret

STATE_SIZE              equ 64
STATE_ALL_MODES         equ 0x01
STATE_CURSOR_EMULATED   equ 0x10
STATE_BLINK             equ 0x20

report_state:
        test bx, bx
        jnz nothing
        confirm
        push di
        mov cx, STATE_SIZE
        xor al, al
        rep stosb
        pop di
        mov ax, abilities
        stosw
        mov ax, cs
        stosw
        mov si, VIDEO_MODE
        mov cl, CGA_COLOUR + 1 - VIDEO_MODE
        rep movsb
        mov al, [LAST_ROW]
        inc ax
        stosb
        mov ax, [CHARACTER_HEIGHT]
        stosw
        push es
        call active_displays
        pop es
        stosw
        call current_mode
        mov ax, [cs:si + mode.colours]
        stosw
        mov al, [cs:si + mode.last_page]
        inc ax
        stosb
        call shown_lines
        cmp byte [cs:si + mode.kind], KIND_256  ; doubled by its row height instead
        jne .lines
        xor bl, bl
.lines:
        mov al, bl
        stosb
        call .font_blocks
        stosw
        call .flags
        stosb
        mov byte [es:di + 3], 3                 ; 256 KiB
        call .overrides
        mov [es:di + 4], al
        ret

; Gives in AL and AH the blocks for attributes without and with bit 3.
.font_blocks:
        mov dx, SEQUENCER
        mov al, SR_FONTS
        call read_register
        mov bl, ah
        mov al, ah
        shr ah, 2
        and ax, 0x0303
        test bl, 0x10
        jz .second_block
        or al, 4
.second_block:
        test bl, 0x20
        jz .have_blocks
        or ah, 4
.have_blocks:
        ret

.flags:
        mov al, [VIDEO_OPTIONS]
        and al, GRAY_SUMMING | MONO_MONITOR | KEEP_PALETTE
        or al, STATE_ALL_MODES
        test byte [VIDEO_CONTROL], EXACT_CURSOR
        jnz .blink
        or al, STATE_CURSOR_EMULATED
.blink:
        mov bl, AR_MODE
        call read_attribute
        test bh, AR_BLINK
        jz .have_flags
        or al, STATE_BLINK
.have_flags:
        ret

; Gives in AL a bit for each: 512 characters, a palette copy, a text font, a graphics font and a
; palette of the program's own.
.overrides:
        push es
        call .font_blocks
        cmp al, ah
        setne al
%macro flag_pointer 3
        mov bx, %2
        call %1
        jz %%null
        or al, %3
%%null:
%endmacro
        flag_pointer follow_pointer, pointers.palette_copy, 0x02
        flag_pointer follow_pointer, pointers.text_font, 0x04
        flag_pointer follow_pointer, pointers.graphics_font, 0x08
        flag_pointer follow_further_pointer, more_pointers.palette, 0x10
        pop es
        ret

abilities:
        db 0xFF, 0xE0, 0x0F             ; modes 0 to 7 and 0Dh to 13h
        dd 0
        db 0x07                         ; 200, 350 and 400 lines of text
        db 8, 2                         ; font blocks, and how many can show at once
        db 0xFF, 0x0E                   ; everything but a light pen
        dw 0
        db 0x3F                         ; every table at VIDEO_POINTERS
        db 0
