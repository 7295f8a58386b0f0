; Records for services.c: what to do, which pointers to use, then AX, CX, DX, BX, SI, DI and ES.
; TOPIC picks one short list, since a short input runs sooner and its mutations count for more.
STORE_TEXT      equ 0x00
RUN_CODE        equ 0x10
USE_PORT        equ 0x20
INPUT_AND_FILL  equ 0x30
WAIT_UNDRAWN    equ 0x40
WAIT_DRAWN      equ 0x41
GRAPHICS        equ 0x80                ; in the first record: start in mode 13h

; Calls, and ports, by their places in the tables.
VIDEO           equ 0x50
DOS             equ 0x52
MOUSE           equ 0x55
SYSTEM          equ 0x57
KEYBOARD        equ 0x58
ATTRIBUTE       equ USE_PORT + 0
SEQUENCER       equ USE_PORT + 2
CRTC            equ USE_PORT + 6
MASTER          equ USE_PORT + 9
TIMER           equ USE_PORT + 11
KEYBOARD_DATA   equ USE_PORT + 13
CMOS            equ USE_PORT + 15

TEXT            equ 1                   ; DX and SI lead to the first text, and DI to the second
SCREEN          equ 2                   ; ES is video memory

; record WHAT, POINTERS, AX, CX, DX, BX; a port gets AX, BX and CL.
%macro record 3-6 0, 0, 0
        db %1, %2
        dw %3, %4, %5, %6, 0, 0, 0xA000
%endmacro

%macro text 2+
        db STORE_TEXT + %1, %2
        align 16, db 0
%endmacro

%ifidn TOPIC, files
        text 0, "A"
        record DOS, TEXT, 0x3D02
        record DOS, TEXT, 0x3F00, 8, 0, 5
        record DOS, 0, 0x4201, 0, 9000, 5
        record DOS, TEXT, 0x4000, 900, 0, 5
        record DOS, 0, 0x4400, 0, 0, 5
        record DOS, 0, 0x3E00, 0, 0, 5
%elifidn TOPIC, folders
        text 0, "D"
        text 1, "\E\..\F"
        record DOS, TEXT, 0x3900
        record DOS, TEXT, 0x4E00, 0x10
        record DOS, TEXT, 0x5600
%elifidn TOPIC, fcbs
        text 0, 0, "A          "
        record DOS, TEXT, 0x0F00
        record DOS, TEXT, 0x2700, 1
        record DOS, TEXT, 0x1500
%elifidn TOPIC, memory
        text 0, "B.COM"
        record DOS, 0, 0x4A00, 0, 0, 0x1000
        record DOS, 0, 0x4800, 0, 0, 0x10
        record DOS, TEXT, 0x4B01, 0, 0, 0x300
%elifidn TOPIC, mouse
        record MOUSE | GRAPHICS, 0, 0x0000
        record MOUSE, 0, 0x0001
        record MOUSE, 0, 0x0007, 10, 300
        record INPUT_AND_FILL + 2, SCREEN, 0, 40, 50
%elifidn TOPIC, video
        record VIDEO, 0, 0x0E41
        record SEQUENCER, 0, 0x0F02, 0x01, 0, 0x0604
        record INPUT_AND_FILL + 3, SCREEN, 0x1234, 100
        record WAIT_DRAWN, 0, 300
        record ATTRIBUTE, 0, 0x0033, 0x20, 0, 0x0003
%elifidn TOPIC, raster                  ; 16 lines, so that whole frames are drawn
        record CRTC | GRAPHICS, 0, 0x0C11, 0x06, 0, 0x0701
        record CRTC, 0, 0x0E06, 0x10, 0, 0x1007
        record CRTC, 0, 0x0A10, 0x12, 0, 0x0712
        record WAIT_DRAWN, 0, 5000
%elifidn TOPIC, devices
        record TIMER, 0, 0x0010, 0x20, 0, 0x3400
        record CMOS, 0, 0x420B, 0x0C, 0, 0x230A
        record MASTER, 0, 0x00C3, 0x0C, 0, 0x0068
        record KEYBOARD_DATA, 0, 0x00F3
        record INPUT_AND_FILL, 0, 0x1E
        record WAIT_UNDRAWN, 0, 9000
        record KEYBOARD, 0, 0x1100
        record SYSTEM, 0, 0x2401
        db RUN_CODE
        fldpi
        fsincos
        fbstp [bx]
        align 16, nop
%endif
