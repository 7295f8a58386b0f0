; Colour changes timed by the beam. Horizontal blanking lasts 6 microseconds, about four port
; writes, so all but the last byte of a colour is sent beforehand: the DAC takes it on the third.
%include "engine/function.inc"

PORT_DAC_WRITE equ 0x3C8
PORT_DAC_DATA equ 0x3C9
PORT_STATUS equ 0x3DA
NOT_DISPLAYING equ 1

struc change
    .line: resw 1
    .delay: resb 1
    .index: resb 1
    .red: resb 1
    .green: resb 1
    .blue: resb 1
    resb 1
endstruc

%macro WAIT_FOR_DISPLAY 0
%%poll:
    in al, dx
    test al, NOT_DISPLAYING
    jnz %%poll
%endmacro

%macro WAIT_FOR_BLANKING 0
%%poll:
    in al, dx
    test al, NOT_DISPLAYING
    jz %%poll
%endmacro

; void raster_wait_lines(int lines)
FUNCTION raster_wait_lines
    mov cx, ax
    test eax, eax
    jle .done
    mov dx, PORT_STATUS
.line:
    WAIT_FOR_DISPLAY
    WAIT_FOR_BLANKING
    dec cx
    jnz .line
.done:
    RETURN
END_FUNCTION

; void raster_play(const raster_change_t *changes, int count)
; BX counts the lines that have ended, and DI the changes left.
FUNCTION raster_play
    push bx
    push si
    push di
    pushf
    cli
    mov si, ax
    mov di, dx
    xor bx, bx
    test edx, edx
    jle .done
.change:
    mov dx, PORT_DAC_WRITE
    mov al, [si + change.index]
    out dx, al
    inc dx
    mov al, [si + change.red]
    out dx, al
    mov al, [si + change.green]
    out dx, al
    mov ah, [si + change.blue]
    mov cx, [si + change.line]
    mov dl, PORT_STATUS & 0xFF
    sub cx, bx
    jbe .same_line
    add bx, cx
.line:
    WAIT_FOR_DISPLAY
    WAIT_FOR_BLANKING
    dec cx
    jnz .line
.send:
    mov dl, PORT_DAC_DATA & 0xFF
    mov al, ah
    out dx, al
    add si, change_size
    dec di
    jnz .change
.done:
    popf
    pop di
    pop si
    pop bx
    RETURN
.same_line:
    movzx cx, byte [si + change.delay]
    inc cx
.delay:
    dec cx
    jz .send
    in al, dx
    jmp .delay
END_FUNCTION
