; Three still scenes, each with pixels whose painter is known. A scene's label ending in _done is
; followed by enough frames to show it.
%include "vga.inc"

main:   mov ax, 13h
        int 10h
        mov ax, cs
        add ah, 10h
        mov es, ax
        call paint_sky
        call paint_ship
        call save_under
        call paint_bird
        call restore_under
        call present
        call paint_badge
        call choose_red
chained_done:
        call rest

        out_index SEQUENCER, 4, 06h
        out_index CRTC, 14h, 00h
        out_index CRTC, 17h, 0E3h
        call load_tile
        call stamp_tile
        call scroll
        call split_screen
unchained_done:
        call rest

        mov ax, 12h
        int 10h
        call left_dots
        call right_dots
planar_done:
        call rest
        ret

rest:   mov cx, 4
.frame: wait_retrace
        loop .frame
        ret

; ---- Mode 13h, through a back buffer in ES ----

paint_sky:
        fill 0, 64000, 1
        ret

; Both copy the 4x4 art: the ship to 10,10 of the buffer, and the badge to 100,10 of the screen.
paint_ship:
        mov di, 10 * 320 + 10
        call copy_art
        ret
paint_badge:
        mov di, 10 * 320 + 100
        call copy_art
        ret
copy_art:
        mov si, art
.row:   movsd
        add di, 316
        cmp si, art + 16
        jb .row
        ret

; A bird at 50,10, which is gone again before the buffer is shown.
save_under:
        mov si, 10 * 320 + 50
        mov di, 64000
        es movsd
        ret
paint_bird:
        mov dword [es:10 * 320 + 50], 0F0F0F0Fh
        ret
restore_under:
        mov si, 64000
        mov di, 10 * 320 + 50
        es movsd
        ret

; Leaves ES at video memory.
present:
        push es
        pop fs
        push 0A000h
        pop es
        xor si, si
        mov di, si
        mov cx, 64000 / 4
        fs rep movsd
        ret

choose_red:
        colour 7, 63, 0, 0
        ret

; ---- Unchained: a tile off the screen, copied through the latches to 40,20 of a scrolled page ----

load_tile:
        out_index SEQUENCER, 2, 0Fh
        mov byte [es:0F000h], 9
        ret
stamp_tile:
        out_index GRAPHICS, 5, 41h
        mov al, [es:0F000h]
        mov [es:100h + 20 * 80 + 10], al
        out_index GRAPHICS, 5, 40h
        ret
scroll: out_index CRTC, 0Ch, 01h
        ret
split_screen:
        out_index CRTC, 18h, 0F0h
        ret

; ---- Mode 12h: two painters share the first byte, through the bit mask ----

left_dots:
        out_index GRAPHICS, 8, 0F0h
        or byte [es:0], 0FFh
        ret
right_dots:
        out_index GRAPHICS, 8, 0Fh
        or byte [es:0], 0FFh
        ret

art:    times 16 db 7
