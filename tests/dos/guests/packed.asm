; An .EXE file that reaches its data as EXEPACK's unpacker does: from a segment 64 KiB lower, with
; the offset as high as it goes. Loaded low, that segment is negative, so the address must wrap at
; 1 MiB. It exits with the byte that it finds.
RELOCATIONS equ 0
%include "exe.inc"
relocations:
        align 16
image:  db 77
entry:  mov ax, cs
        sub ax, 0x0FFF
        jnc .too_high
        mov ds, ax
        mov al, [0xFFF0]
        mov ah, 0x4C
        int 0x21
.too_high:
        mov ax, 0x4C01
        int 0x21
image_end:
