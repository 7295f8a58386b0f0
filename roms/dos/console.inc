; Functions 01h to 0Ch, and reading and writing the console by handle. Each runs in a frame at BP
; that holds the caller's registers, with DS at DOS's data and ES at the caller's DS.

%define INPUT   word [bp - 2]   ; the handles in use
%define OUTPUT  word [bp - 4]
%define SAVED_AX     word [bp + 18]
%define SAVED_AL     byte [bp + 18]
%define SAVED_FLAGS  byte [bp + 24]

STANDARD_INPUT  equ 0
STANDARD_OUTPUT equ 1
AUXILIARY       equ 3
PRINTER         equ 4
CARRY           equ 0x01
ZERO            equ 0x40

; open_frame INPUT, OUTPUT
%macro open_frame 2
        pusha
        push ds
        push es
        mov bp, sp
        push %1
        push %2
        call enter_dos
%endmacro

%macro close_frame 0
        cli
        dec byte [DATA_IN_DOS]
        mov sp, bp
        pop es
        pop ds
        popa
%endmacro

enter_dos:
        push ds
        pop es
        push DOS_DATA_SEGMENT
        pop ds
        inc byte [DATA_IN_DOS]
        cld
        sti
        ret

; ---- A character at a time, through the frame's handles. These change only AX and BX. ----

; ZF if nothing waits; otherwise AL.
peek:   mov bx, INPUT
        trap UNIT_DOS, TRAP_PEEK
        jc peek_key
        ret

; AL, and ZF at the end of a file.
take:   mov bx, INPUT
        trap UNIT_DOS, TRAP_TAKE
        jnc .done
        call take_key
        or ah, 1
.done:  ret

; The same, but Ctrl-C breaks.
take_checked:
        call take
        jz .done
        cmp al, CONTROL_C
        je break
.done:  ret

; Keeps AX.
put:    mov bx, OUTPUT
        trap UNIT_DOS, TRAP_PUT
        jc show_cooked
        ret

check_break:
        call peek_key
        jz .done
        cmp al, CONTROL_C
        jne .done
        call take_key
        jmp break
.done:  ret

; Leaves DOS, calls INT 23h with the caller's registers, and starts the call again.
break:  mov si, .text
.next:  cs lodsb
        int 0x29
        cmp al, LINE_FEED
        jne .next
        close_frame
        trap UNIT_DOS, TRAP_BREAK_BEGIN
        clc
        int 0x23
        trap UNIT_DOS, TRAP_BREAK_END
        jmp dos_call
.text:  db "^C", RETURN, LINE_FEED

; With BREAK on, every call looks for Ctrl-C.
call_after_break_check:
        open_frame STANDARD_INPUT, STANDARD_OUTPUT
        call check_break
        close_frame
        trap UNIT_DOS, TRAP_CALL_ANYWAY
        iret

; ---- Functions 01h to 0Ch. Each returns what goes into AL. ----

character_call:
        open_frame STANDARD_INPUT, STANDARD_OUTPUT
        movzx si, ah
        add si, si
        call [cs:.functions + si - 2]
        mov SAVED_AL, al
leave_dos:
        close_frame
        iret

character_call.functions:
        dw input_with_echo, output, auxiliary_input, auxiliary_output, printer_output, direct
        dw take, take_checked, output_string, buffered_input, checked_status, flush_and_input

input_with_echo:
        call take_checked
        jmp put

auxiliary_input:
        mov INPUT, AUXILIARY
        jmp take

auxiliary_output:
        mov OUTPUT, AUXILIARY
        jmp output

printer_output:
        mov OUTPUT, PRINTER
output: call check_break
        mov al, dl
        jmp put

direct: mov al, dl
        cmp al, 0xFF
        jne put
        or SAVED_FLAGS, ZERO
        call peek
        mov al, 0
        jz .done
        and SAVED_FLAGS, ~ZERO
        call take
.done:  ret

output_string:
        call check_break
        mov si, dx
.next:  es lodsb
        cmp al, '$'
        je .done
        call put
        cmp si, dx              ; a string with no end stops after one lap of its segment
        jne .next
.done:  ret

buffered_input:
        mov di, dx
        jmp edit_line

checked_status:
        call check_break
status: call peek
        mov al, 0
        jz .done
        dec al
.done:  ret

flush_and_input:
        mov bx, INPUT
        trap UNIT_DOS, TRAP_PEEK
        jnc .flushed
.flush: call peek_key
        jz .flushed
        call take_key
        jmp .flush
.flushed:
        mov al, SAVED_AL
        cmp al, 0x01
        je input_with_echo
        cmp al, 0x06
        je direct
        cmp al, 0x07
        je take
        cmp al, 0x08
        je take_checked
        cmp al, 0x0A
        je buffered_input
        mov al, 0
        ret

; ---- The console by the handle in BX, for functions 3Fh, 40h and 44h ----

input_status:
        open_frame bx, bx
        call status
        mov SAVED_AL, al
succeed:
        and SAVED_FLAGS, ~CARRY
        jmp leave_dos

read_line:
        open_frame bx, bx
        push ds
        pop es
        mov di, DATA_LINE
        mov byte [di], 128
        call edit_line
        mov al, LINE_FEED
        call put
        close_frame
        trap UNIT_DOS, TRAP_LINE_READ
        iret

read_raw:
        open_frame bx, bx
        mov SAVED_AX, cx
        mov di, dx
.next:  call take_key
        stosb
        loop .next
        jmp succeed

; Stops at a Ctrl-Z, as any cooked device does.
write_cooked:
        open_frame bx, bx
        call check_break
        mov si, dx
        jcxz written
.next:  mov al, [es:si]
        cmp al, END_OF_FILE
        je written
        call show_cooked
        inc si
        loop .next
written:
        sub si, dx
        mov SAVED_AX, si
        jmp succeed

write_raw:
        open_frame bx, bx
        mov si, dx
        jcxz written
.next:  es lodsb
        int 0x29
        loop .next
        jmp written
