; For about two seconds, changes its files once a timer tick in ways that show if any change is
; repeated or lost, and paints what it reads back. Exits with the length of LOG.TXT.
%include "probe.inc"

main:   interrupt 0x10, 0x0013
        mov bp, 40
        opens 0x3D02, dx, "OLD.TXT"
        succeeds 0x3F00, cx, 3, dx, buffer
        expect_bytes buffer, "old"
        succeeds 0x3E00
        succeeds 0x3C00, cx, 0, dx, "OPEN.TXT"
.again: hlt
        succeeds 0x4000, bx, 5, cx, 1, dx, "o"
        opens 0x6C00, bx, 2, cx, 0, dx, 0x11, si, "LOG.TXT"
        succeeds 0x4202, cx, 0, dx, 0
        succeeds 0x4000, cx, 1, dx, "x"
        succeeds 0x3E00
        succeeds 0x5600, dx, "LOG.TXT", di, "LOG.TMP"
        succeeds 0x5600, dx, "LOG.TMP", di, "LOG.TXT"
        cmp bp, 3
        jne .paint
        ; These two are first touched just before the end, in the part that a run replays.
        succeeds 0x5600, dx, "LATE", di, "MOVED"
        opens 0x3D00, dx, "MOVED\INNER.TXT"
        succeeds 0x3F00, cx, 5, dx, buffer
        expect_bytes buffer, "inner"
        succeeds 0x3E00
        succeeds 0x4100, dx, "OLD.TXT"
.paint: opens 0x3D00, dx, "LOG.TXT"
        push word 0xA000
        pop ds
        imul dx, bp, 640
        succeeds 0x3F00, cx, 320
        home_segments
        mov si, ax
        succeeds 0x3E00
        dec bp
        jnz .again
        cmp byte [failures], 0
        jne finish
        lea ax, [si + 0x4C00]
        int 0x21
