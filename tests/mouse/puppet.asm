; Makes the calls that the test leaves in its mailbox, and has an event handler that keeps a log.
        org 0x100
        jmp near start
        align 16

request:    db 0                ; 110h: an interrupt to call, until it has been
slow:       db 0                ; 111h: the handler does not return while this is set
registers:  times 7 dw 0        ; 112h: AX, BX, CX, DX, SI, DI and ES, in and out
logged:     dw 0                ; 120h: the bytes in the log
        align 16

handler:                        ; 130h
        mov bp, [cs:logged]
        add word [cs:logged], 12
        mov [cs:log + bp], ax
        mov [cs:log + bp + 2], bx
        mov [cs:log + bp + 4], cx
        mov [cs:log + bp + 6], dx
        mov [cs:log + bp + 8], si
        mov [cs:log + bp + 10], di
.wait:  cmp byte [cs:slow], 0
        jne .wait
        xor ebp, ebp            ; a handler may spoil any register
        mov ds, bp
        retf

start:  mov ebp, 0x12345678
.idle:  cmp ebp, 0x12345678
        jne .spoilt
        mov al, [request]
        test al, al
        jz .idle
        mov [.call + 1], al
        mov ax, [registers]
        mov bx, [registers + 2]
        mov cx, [registers + 4]
        mov dx, [registers + 6]
        mov si, [registers + 8]
        mov di, [registers + 10]
        mov es, [registers + 12]
.call:  int 0
        mov [registers], ax
        mov [registers + 2], bx
        mov [registers + 4], cx
        mov [registers + 6], dx
        mov [registers + 8], si
        mov [registers + 10], di
        mov [registers + 12], es
        mov byte [request], 0
        jmp start
.spoilt:
        mov ax, 0x4C01
        int 0x21

log     equ 0x1000
