; Finds the coprocessor as run-time libraries do, then divides by zero with that exception unmasked.
; The BIOS turns IRQ 13 into INT 2. Exits with the number of the check that failed, or 0.
        org 0x100

%macro expect 2+
        inc byte [check]
        %2
        j%-1 leave_now
%endmacro

        int 0x11
        expect nz, test al, 2
        fninit
        fnstsw [status]
        expect e, cmp word [status], 0
        fld1                            ; a 387 tells the two infinities apart; a 287 does not
        fldz
        fdivp
        fld st0
        fchs
        fcompp
        fstsw ax
        expect ne, sahf
        expect e, cmp byte [traps], 0

        push 0
        pop es
        mov word [es:2 * 4], handler
        mov [es:2 * 4 + 2], cs
        finit
        fldcw [unmasked]
        fld1
divide: fdiv dword [zero]
        fwait
        expect e, cmp byte [traps], 1
        expect e, cmp word [environment + 2], 0xB884    ; busy, top 7, summary, zero divide
        mov ax, cs
        shl ax, 4
        add ax, divide
        expect e, cmp [environment + 6], ax
        add ax, zero - divide
        expect e, cmp [environment + 10], ax
        mov ax, [environment + 8]
        and ax, 0x7FF
        expect e, cmp ax, 0x036                         ; D8h /6
        fist word [status]
        expect e, cmp word [status], 1                  ; the dividend is still there
        fdiv dword [zero]
        fwait
        expect e, cmp byte [traps], 2
        mov byte [check], 0
leave_now:
        mov al, [check]
        mov ah, 0x4C
        int 0x21

handler:
        inc byte [cs:traps]
        fnstenv [cs:environment]
        fnclex
        fldcw [cs:environment]
        iret

check:          db 0
traps:          db 0
status:         dw 0xFFFF
unmasked:       dw 0x037B
zero:           dd 0
environment:    times 14 db 0
