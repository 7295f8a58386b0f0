; Turns pictures of glyphs, eight side by side, into a font: a byte a row, glyph after glyph.

; Redefine it to keep only the start of a font.
%define FONT_GLYPHS 256

; begin_font HEIGHT, ... end_font. Only 64-bit code may have character constants of eight bytes.
%macro begin_font 1
        %assign font_height %1
        %assign font_row 0
        %assign font_glyph 0
        cpu x64
        bits 64
%endmacro

%macro end_font 0
        bits 16
        cpu 386
%endmacro

; '#' is odd and '.' is even. The product gathers those eight low bits in its top byte.
%define dots_byte(text) ((((text) & 0x0101010101010101) * 0x8040201008040201) >> 56)

; One row of eight glyphs. The last row emits them all.
%macro dots 8
        %assign column 0
        %rep 8
                %if font_row == 0
                        %xdefine glyph_%[column] dots_byte(%1)
                %else
                        %xdefine glyph_%[column] glyph_%[column], dots_byte(%1)
                %endif
                %if font_row == font_height - 1 && font_glyph < FONT_GLYPHS
                        db glyph_%[column]
                        %assign font_glyph font_glyph + 1
                %endif
                %rotate 1
                %assign column column + 1
        %endrep
        %assign font_row (font_row + 1) % font_height
%endmacro
