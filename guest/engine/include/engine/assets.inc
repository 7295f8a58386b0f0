; The packed-asset format: the macros that a file from `dotclock pack` is written in.
; Each defines the C object NAME, of the type from assets.h given beside it. Where bytes follow,
; they are `db` lines or an `incbin` directly after the macro.

; The first line of a packed file.
%macro ASSET_FORMAT 1
    %if %1 != 1
        %fatal "this engine reads asset format 1: pack the assets again with its dotclock"
    %endif
    section .note.GNU-stack noalloc noexec nowrite progbits
    section .far progbits alloc noexec write align=16
    section .far_fixups progbits alloc noexec nowrite align=4
    section .files progbits alloc noexec nowrite align=4
%endmacro

%macro ASSET_OBJECT 1
    section .data
    align 4, db 0
    global $%1:data
$%1:
%endmacro

; Emits a far_t, then the rest of the descriptor, and leaves off where the far bytes belong.
; Start-up code adds the load address to each field listed in .far_fixups.
%macro ASSET_FAR 1+
%%field:
    dd %%bytes
    %1
    section .far_fixups
    dd %%field
    section .far
    align 4, db 0
%%bytes:
%endmacro

; NAME. palette_t; 768 bytes follow.
%macro ASSET_PALETTE 1
    ASSET_OBJECT %1
%endmacro

; NAME, WIDTH, HEIGHT. bitmap_t, mask_t or map_t; WIDTH * HEIGHT bytes follow.
%macro ASSET_BITMAP 3
    ASSET_OBJECT %1
    ASSET_FAR dw %2, %3
%endmacro
%define ASSET_MASK ASSET_BITMAP
%define ASSET_MAP ASSET_BITMAP

; NAME, COUNT. sheet_t; COUNT times ASSET_FRAME follow.
%macro ASSET_SHEET 2
    ASSET_OBJECT %1
    dd %%frames
    dw %2, 0
%%frames:
%endmacro

; WIDTH, HEIGHT, OFFSET_X, OFFSET_Y. One sprite_t of a sheet; WIDTH * HEIGHT bytes follow.
%macro ASSET_FRAME 4
    section .data
    ASSET_FAR dw %1, %2, %3, %4, 0, 0
%endmacro

; NAME, WIDTH, HEIGHT, COUNT. tileset_t; WIDTH * HEIGHT * COUNT bytes follow.
%macro ASSET_TILES 4
    ASSET_OBJECT %1
    ASSET_FAR dw %2, %3, %4, 0
%endmacro

; NAME, "FILE.EXT", SIZE. blob_t; SIZE bytes follow.
%macro ASSET_FILE 3
    section .rodata
%%name:
    db %2, 0
    section .files
    dd $%1
    ASSET_OBJECT %1
    ASSET_FAR dd %3, %%name
%endmacro
