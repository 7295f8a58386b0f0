; An .EXE file for exec.asm to run and to load as an overlay. The first letter of its command tail
; chooses what it does.
RELOCATIONS equ 1
%include "exe.inc"
relocations:
        dw own_segment - image, 0
        align 16

image:  mov ax, [cs:own_segment - image]        ; the overlay's entry
        retf
own_segment:
        dw 0

entry:  mov al, [0x82]
        cmp al, "r"
        je resident
        cmp al, "d"
        je divide
        cmp al, "w"
        je write
        cmp al, "e"
        je environment
        mov ax, cs                              ; exits with 40 if it was relocated
        sub ax, [cs:own_segment - image]
        add al, 40
exit:   mov ah, 0x4C
        int 0x21

write:  mov ah, 0x48                            ; memory and a handle for DOS to take back
        mov bx, 0x10
        int 0x21
        mov ax, 0x2523
        int 0x21
        mov ah, 0x40
        mov bx, 5
        mov cx, 11
        mov dx, 0x5D
        int 0x21
        mov ax, 0x4400                          ; exits with the error for a private handle
        mov bx, 6
        int 0x21
        jmp exit

environment:
        mov es, [0x2C]
        mov al, [es:2]
        jmp exit

divide: xor cx, cx
        div cx

resident:
        push cs
        pop ds
        mov dx, handler - image
        mov ax, 0x2561
        int 0x21
        mov dx, 0x30
        mov ax, 0x3107
        int 0x21

handler:
        mov ax, 0x7357
        iret
image_end:
