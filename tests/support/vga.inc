; For test guests that drive the VGA. The macros change AX and DX, unless they say otherwise.
        bits 16
        org 0x100

SEQUENCER equ 0x3C4
GRAPHICS  equ 0x3CE
CRTC      equ 0x3D4
STATUS    equ 0x3DA

%macro set_mode 1                       ; leaves ES at video memory
        mov ax, %1
        int 0x10
        push 0xA000
        pop es
%endmacro

%macro out_byte 2                       ; port, value
        mov al, %2
        mov dx, %1
        out dx, al
%endmacro

%macro out_index 3                      ; port, index, value
        mov ah, %3
        mov al, %2
        mov dx, %1
        out dx, ax
%endmacro

%macro attribute 2                      ; index, value (not in AX or DX); the display stays on
        mov dx, STATUS
        in al, dx
        out_byte 0x3C0, (%1) | 0x20
        out_byte 0x3C0, %2
%endmacro

%macro colour 4                         ; entry, red, green, blue (none in AX or DX)
        out_byte 0x3C8, %1
        out_byte 0x3C9, %2
        out_byte 0x3C9, %3
        out_byte 0x3C9, %4
%endmacro

%macro start_address 1                  ; changes BX
        mov bx, %1
        out_index CRTC, 0x0C, bh
        out_index CRTC, 0x0D, bl
%endmacro

%macro fill 3                           ; offset, bytes (an even number), value; changes CX and DI
        mov al, %3
        mov ah, al
        mov di, %1
        mov cx, (%2) / 2
        rep stosw
%endmacro

%macro unchain 0                        ; from mode 13h; changes CX and DI
        out_index SEQUENCER, 0x04, 0x06
        out_index CRTC, 0x14, 0x00
        out_index CRTC, 0x17, 0xE3
        fill 0, 0x10000, 0
%endmacro

%macro unlock_crtc 0
        out_index CRTC, 0x11, 0x0E
%endmacro

%macro wait_status 2                    ; mask; jz to wait until set, jnz until clear
        mov dx, STATUS
%%poll: in al, dx
        test al, %1
        %2 %%poll
%endmacro

%macro wait_retrace 0
        wait_status 8, jnz
        wait_status 8, jz
%endmacro

%macro wait_line_end 0                  ; of the next active line
        wait_status 1, jnz
        wait_status 1, jz
%endmacro

%macro wait_lines 1                     ; changes CX
        mov cx, %1
%%line: wait_line_end
        loop %%line
%endmacro

%macro log_word 1                       ; to port E9h, low byte first
        mov ax, %1
        out 0xE9, al
        mov al, ah
        out 0xE9, al
%endmacro

%macro leave_program 0
        mov ax, 0x4C00
        int 0x21
%endmacro

; Guests that hold several cases take the first letter of their command tail: `case 'a', label`.
%macro case 2
        cmp byte [0x82], %1
        je %2
%endmacro
