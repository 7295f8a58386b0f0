; The character generator: function 11h.

GLYPH_SLOT      equ 32
FONT_PLANE      equ 1 << 2
FONT_FITS_ROWS  equ 0x10                ; in AL

font_services:
        mov si, [bp + caller.bp]
        on al, 0x30, report_font
        on al, 0x03, .choose_blocks
        on al, 0x20, .upper_half
        on al, 0x21, .graphics
        ja .rom_graphics
        and al, ~FONT_FITS_ROWS
        jz .user_text
        mov bh, 14
        on al, 0x01, .rom_text
        mov bh, 8
        on al, 0x02, .rom_text
        mov bh, 16
        on al, 0x04, .rom_text
        ret

.rom_text:
        call rom_font
        mov cx, 256
        xor dx, dx
.user_text:
        call load_glyphs
        test byte [bp + caller.al], FONT_FITS_ROWS
        jnz fit_rows
        ret

.choose_blocks:
        mov dx, SEQUENCER
        mov al, SR_FONTS
        mov ah, bl
        out dx, ax
        ret

.upper_half:
        mov di, UPPER_FONT_VECTOR
        jmp set_vector

.rom_graphics:
        mov bh, 14
        on al, 0x22, .have_height
        mov bh, 8
        on al, 0x23, .have_height
        mov bh, 16
        cmp al, 0x24
        jne nothing
.have_height:
        call rom_font
        movzx cx, bh
.graphics:
        test bl, bl                     ; the rows are in DL, or are 14, 25 or 43
        jz set_graphics_font
        mov dl, 14
        on bl, 1, set_graphics_font
        mov dl, 43
        on bl, 3, set_graphics_font
        mov dl, 25
; Makes ES:SI the font of the graphics modes, CX lines high, with DL rows.
set_graphics_font:
        mov [CHARACTER_HEIGHT], cx
        dec dl
        mov [LAST_ROW], dl
set_font_vector:
        mov di, FONT_VECTOR
; Points the vector at address DI to ES:SI.
set_vector:
        push ds
        push 0
        pop ds
        mov [di], si
        mov [di + 2], es
        pop ds
        ret

; Gives in ES:SI the font for characters BH lines high.
rom_font:
        push cs
        pop es
        mov si, font_8x8
        cmp bh, 14
        jb .done
        mov si, font_8x14
        cmp bh, 16
        jb .done
        mov si, font_8x16
.done:
        ret

load_whole_font:
        mov cx, 256
        xor dx, dx
; Loads CX glyphs of BH lines from ES:SI into block BL, from character DX on. Keeps BX.
load_glyphs:
        test cx, cx
        jz nothing
        mov al, FONT_PLANE
        mov di, .copy
        jmp with_planes
.copy:
        movzx di, bl                    ; blocks 0 to 3 are 16 KiB apart, with 4 to 7 between them
        shl di, 14
        test bl, 4
        jz .have_block
        add di, 0x2000
.have_block:
        imul dx, GLYPH_SLOT
        add di, dx
        mov dx, cx
        push ds
        push es
        pop ds
        push GRAPHICS_SEGMENT
        pop es
.glyph:
        push di
        movzx cx, bh
        rep movsb
        pop di
        add di, GLYPH_SLOT
        dec dx
        jnz .glyph
        pop ds
        ret

; Gives in AX the number of lines that the monitor shows, counting doubled lines once, and in BL
; its code: 0 to 3 for 200, 350, 400 and 480. The sync polarities tell. Changes DX.
shown_lines:
        mov dx, [CRTC_PORT]
        mov al, CR_ROW_HEIGHT
        call read_register
        mov dx, MISC_READ
        in al, dx
        shr al, 6
        mov dx, 350
        mov bl, 1
        on al, 2, .done
        mov dx, 480
        mov bl, 3
        on al, 3, .done
        mov dx, 400
        mov bl, 2
        test ah, CR_DOUBLE_SCAN
        jz .done
        mov dx, 200
        xor bl, bl
.done:
        mov ax, dx
        ret

; Makes the text rows BH lines high, and shows as many as fit.
fit_rows:
        movzx cx, bh
        dec bh
        cmp bh, GLYPH_SLOT
        jae nothing
        mov [CHARACTER_HEIGHT], cx
        call shown_lines
        xor dx, dx
        div cx
        mov si, ax
        dec ax
        mov [LAST_ROW], al
        mov ax, [COLUMNS]
        imul ax, si
        add ax, ax
        add ax, 0x100                   ; IBM leaves this gap after each page
        mov [PAGE_SIZE], ax

        imul cx, si
        test bl, bl
        jnz .last_line
        add cx, cx
.last_line:
        dec cx
        mov dx, [CRTC_PORT]
        mov al, CR_LAST_LINE
        mov ah, cl
        out dx, ax
        mov al, CR_ROW_HEIGHT
        call read_register
        and ah, ~(GLYPH_SLOT - 1)
        or ah, bh
        out dx, ax
        cmp dx, MONO_CRTC
        jne .cursor
        mov al, CR_UNDERLINE
        mov ah, bh
        out dx, ax
.cursor:
        mov cl, bh                      ; an underline, as set_cursor_shape would draw it
        cmp cl, 12
        jbe .shape
        dec cl
.shape:
        mov ch, cl
        dec ch
        jmp set_cursor_shape

report_font:
        mov ax, [CHARACTER_HEIGHT]
        mov [bp + caller.cx], ax
        mov al, [LAST_ROW]
        mov [bp + caller.dl], al
        cmp bh, 7
        ja nothing
        movzx si, bh
        add si, si
        mov si, [cs:.places + si]
        mov ax, cs
        cmp bh, 1
        ja .found
        push 0
        pop es
        mov ax, [es:si + 2]
        mov si, [es:si]
.found:
        mov [bp + caller.es], ax
        mov [bp + caller.bp], si
        ret

.places:
        dw UPPER_FONT_VECTOR, FONT_VECTOR
        dw font_8x14, font_8x8, font_8x8 + 128 * 8, no_wider_glyphs, font_8x16, no_wider_glyphs
