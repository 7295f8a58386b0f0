; For guests that check DOS's answers themselves, on any DOS. A probe prints the line and the value
; of each check that fails, and exits with their number.
        bits 16
        cpu 386
        org 0x100

; load REGISTER, VALUE; a string is stored with a 0 after it, and stands for its address.
%macro load 2
  %ifstr %2
        [section .data]
    %%text: db %2, 0
        __?SECT?__
        mov %1, %%text
  %else
        mov %1, %2
  %endif
%endmacro

; interrupt NUMBER, AX [, REGISTER, VALUE]...
%macro interrupt 2-*
  %define %%number %1
  %xdefine %%function %2
  %rotate 2
  %rep (%0 - 2) / 2
        load %1, %2
    %rotate 2
  %endrep
        mov ax, %%function
        stc
        int %%number
%endmacro

%macro dos 1-*
        interrupt 0x21, %{1:-1}
%endmacro

; Fails, showing AX, unless the condition holds. Registers and flags stay.
%macro require 1.nolist
        j%+1 %%fine
        push word __?LINE?__
        call record_failure
%%fine:
%endmacro

%macro expect 2.nolist
        pushf
        cmp %1, %2
        require e
        popf
%endmacro

; expect_bytes ADDRESS, BYTES...; the address is in ES.
%macro expect_bytes 2+.nolist
        [section .data]
%%bytes: db %2
%%end:
        __?SECT?__
        pusha
        lea di, [%1]
        mov si, %%bytes
        mov cx, %%end - %%bytes
        repe cmpsb
        mov ax, [es:di - 1]
        require e
        popa
%endmacro

; succeeds AX, ...
%macro succeeds 1-*.nolist
        dos %{1:-1}
        require nc
%endmacro

; fails ERROR, AX, ...
%macro fails 2-*.nolist
        dos %{2:-1}
        require c
        expect ax, %1
%endmacro

; answers AL, AX, ...
%macro answers 2-*.nolist
        dos %{2:-1}
        expect al, %1
%endmacro

; opens AX, ...; leaves the handle in BX.
%macro opens 1-*.nolist
        succeeds %{1:-1}
        mov bx, ax
%endmacro

; make_file NAME, TEXT, LENGTH
%macro make_file 3.nolist
        opens 0x3C00, cx, 0, dx, %1
        succeeds 0x4000, cx, %3, dx, %2
        succeeds 0x3E00
%endmacro

%macro home_segments 0
        push cs
        pop ds
        push cs
        pop es
%endmacro

buffer  equ 0x8000
other   equ 0x9000

        section .text
        dos 0x4A00, bx, 0x1000
        jmp main

record_failure:
        pushf
        pusha
        push es
        mov bp, sp
        push cs
        pop es
        cld
        mov di, [cs:report_end]
        mov ax, [bp + 22]
        mov bx, 10
        call .number
        mov al, ':'
        stosb
        mov ax, [bp + 16]
        mov bx, 16
        call .number
        mov al, ' '
        stosb
        mov [cs:report_end], di
        inc byte [cs:failures]
        pop es
        popa
        popf
        ret 2
.number:
        xor dx, dx
        div bx
        push dx
        test ax, ax
        jz .digit
        call .number
.digit: pop ax
        cmp al, 10
        sbb al, 0x69
        das
        stosb
        ret

finish: home_segments
        mov cx, [report_end]
        sub cx, report
        jz .exit
        dos 0x4000, bx, 1, dx, report
.exit:  mov al, [failures]
        mov ah, 0x4C
        int 0x21

report  equ 0xA000
report_end: dw report
failures: db 0
