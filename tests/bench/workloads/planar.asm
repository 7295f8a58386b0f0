; Port-bound: mode Z, a map mask write for each pixel, then a latch copy to the second page.
%include "common.inc"
%ifndef PASSES
%define PASSES 60
%endif
        set_mode_z
        mov bp, PASSES
.pass:  xor bx, bx
        xor di, di
.row:   xor si, si
.pixel: mov cx, si
        and cl, 3
        mov ax, 0x0102
        shl ah, cl
        mov dx, 0x3C4
        out dx, ax
        mov ax, si
        xor ax, bx
        add ax, bp
        mov [es:di], al
        cmp cl, 3
        jne .next
        inc di
.next:  inc si
        cmp si, 320
        jb .pixel
        inc bx
        cmp bx, 400
        jb .row
        out_index 0x3C4, 0x02, 0x0F
        out_index 0x3CE, 0x05, 0x41
        xor si, si
        mov di, 0x8000
        mov cx, 32000
        es rep movsb
        out_index 0x3CE, 0x05, 0x40
        dec bp
        jnz .pass
        exit_with_checksum 0xFD00
