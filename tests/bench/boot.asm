; Boots a workload in QEMU: loads it from the floppy at 1000:0100, and turns INT 21h into a write
; of the exit code to the isa-debug-exit device.
        org 0x7C00
DEBUG_EXIT      equ 0xF4
SECTORS         equ 17                  ; the rest of the first track

        xor ax, ax
        mov ds, ax
        mov word [0x21 * 4], leave_qemu
        mov [0x21 * 4 + 2], ax
        mov ax, 0x1000
        mov es, ax
        mov ss, ax
        mov sp, 0xFFFE
        mov bx, 0x100
        mov ax, 0x0200 + SECTORS
        mov cx, 2
        xor dh, dh
        int 0x13
        push es
        pop ds
        jmp 0x1000:0x100

leave_qemu:
        out DEBUG_EXIT, al

        times 510 - ($ - $$) db 0
        dw 0xAA55
        incbin WORKLOAD
        times 1474560 - ($ - $$) db 0
