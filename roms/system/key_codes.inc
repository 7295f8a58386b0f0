; What each key puts in the buffer on a US keyboard: a scan code above a character, or 0 for nothing.

ENHANCED_ONLY   equ 0xF0                ; as a character: only INT 16h AH=10h and 11h give the key
GREY            equ 0xE0                ; marks the second key of its name
PRINT_SCREEN    equ 0xFFFF

struc key
  .plain:       resw 1
  .shifted:     resw 1
  .ctrl:        resw 1
  .alt:         resw 1
endstruc

%macro letters 1-*
  %rep %0
        %assign scan ($ - key_codes) / key_size << 8
        dw scan | %1, scan | %1 - 0x20, scan | %1 - 0x60, scan
        %rotate 1
  %endrep
%endmacro

; In the order of their scan codes.
key_codes:
        dw      0,      0,      0,      0       ; none
        dw 0x011B, 0x011B, 0x011B, 0x01F0       ; Esc
        dw 0x0231, 0x0221,      0, 0x7800       ; 1
        dw 0x0332, 0x0340, 0x0300, 0x7900       ; 2
        dw 0x0433, 0x0423,      0, 0x7A00       ; 3
        dw 0x0534, 0x0524,      0, 0x7B00       ; 4
        dw 0x0635, 0x0625,      0, 0x7C00       ; 5
        dw 0x0736, 0x075E, 0x071E, 0x7D00       ; 6
        dw 0x0837, 0x0826,      0, 0x7E00       ; 7
        dw 0x0938, 0x092A,      0, 0x7F00       ; 8
        dw 0x0A39, 0x0A28,      0, 0x8000       ; 9
        dw 0x0B30, 0x0B29,      0, 0x8100       ; 0
        dw 0x0C2D, 0x0C5F, 0x0C1F, 0x8200       ; -
        dw 0x0D3D, 0x0D2B,      0, 0x8300       ; =
        dw 0x0E08, 0x0E08, 0x0E7F, 0x0EF0       ; Backspace
        dw 0x0F09, 0x0F00, 0x9400, 0xA500       ; Tab
        letters 'q', 'w', 'e', 'r', 't', 'y', 'u', 'i', 'o', 'p'
        dw 0x1A5B, 0x1A7B, 0x1A1B, 0x1AF0       ; [
        dw 0x1B5D, 0x1B7D, 0x1B1D, 0x1BF0       ; ]
        dw 0x1C0D, 0x1C0D, 0x1C0A, 0x1CF0       ; Enter
        dw      0,      0,      0,      0       ; Ctrl
        letters 'a', 's', 'd', 'f', 'g', 'h', 'j', 'k', 'l'
        dw 0x273B, 0x273A,      0, 0x27F0       ; ;
        dw 0x2827, 0x2822,      0, 0x28F0       ; '
        dw 0x2960, 0x297E,      0, 0x29F0       ; `
        dw      0,      0,      0,      0       ; left Shift
        dw 0x2B5C, 0x2B7C, 0x2B1C, 0x2BF0       ; backslash
        letters 'z', 'x', 'c', 'v', 'b', 'n', 'm'
        dw 0x332C, 0x333C,      0, 0x33F0       ; ,
        dw 0x342E, 0x343E,      0, 0x34F0       ; .
        dw 0x352F, 0x353F,      0, 0x35F0       ; /
        dw      0,      0,      0,      0       ; right Shift
        dw 0x372A, 0x372A, 0x9600, 0x37F0       ; keypad *
        dw      0,      0,      0,      0       ; Alt
        dw 0x3920, 0x3920, 0x3920, 0x3920       ; space
        dw      0,      0,      0,      0       ; Caps Lock
        dw 0x3B00, 0x5400, 0x5E00, 0x6800       ; F1
        dw 0x3C00, 0x5500, 0x5F00, 0x6900       ; F2
        dw 0x3D00, 0x5600, 0x6000, 0x6A00       ; F3
        dw 0x3E00, 0x5700, 0x6100, 0x6B00       ; F4
        dw 0x3F00, 0x5800, 0x6200, 0x6C00       ; F5
        dw 0x4000, 0x5900, 0x6300, 0x6D00       ; F6
        dw 0x4100, 0x5A00, 0x6400, 0x6E00       ; F7
        dw 0x4200, 0x5B00, 0x6500, 0x6F00       ; F8
        dw 0x4300, 0x5C00, 0x6600, 0x7000       ; F9
        dw 0x4400, 0x5D00, 0x6700, 0x7100       ; F10
        dw      0,      0,      0,      0       ; Num Lock
        dw      0,      0,      0,      0       ; Scroll Lock
        dw 0x4700, 0x4737, 0x7700,      0       ; keypad 7
        dw 0x4800, 0x4838, 0x8D00,      0       ; keypad 8
        dw 0x4900, 0x4939, 0x8400,      0       ; keypad 9
        dw 0x4A2D, 0x4A2D, 0x8E00, 0x4AF0       ; keypad -
        dw 0x4B00, 0x4B34, 0x7300,      0       ; keypad 4
        dw 0x4CF0, 0x4C35, 0x8F00,      0       ; keypad 5
        dw 0x4D00, 0x4D36, 0x7400,      0       ; keypad 6
        dw 0x4E2B, 0x4E2B, 0x9000, 0x4EF0       ; keypad +
        dw 0x4F00, 0x4F31, 0x7500,      0       ; keypad 1
        dw 0x5000, 0x5032, 0x9100,      0       ; keypad 2
        dw 0x5100, 0x5133, 0x7600,      0       ; keypad 3
        dw 0x5200, 0x5230, 0x9200,      0       ; keypad 0
        dw 0x5300, 0x532E, 0x9300,      0       ; keypad .
        dw      0,      0,      0,      0       ; SysRq
        dw      0,      0,      0,      0       ; none
        dw 0x565C, 0x567C,      0,      0       ; the 102nd key
        dw 0x8500, 0x8700, 0x8900, 0x8B00       ; F11
        dw 0x8600, 0x8800, 0x8A00, 0x8C00       ; F12

%macro grey_key 5
        db %1
        dw %2, %3, %4, %5
%endmacro

; The keys that send E0h first.
grey_key_codes:
        grey_key 0x1C, 0xE00D, 0xE00D, 0xE00A, 0xA600   ; keypad Enter
        grey_key 0x35, 0xE02F, 0xE02F, 0x9500, 0xA400   ; keypad /
        grey_key 0x37, PRINT_SCREEN, PRINT_SCREEN, 0x7200, 0
        grey_key 0x47, 0x47E0, 0x47E0, 0x77E0, 0x9700   ; Home
        grey_key 0x48, 0x48E0, 0x48E0, 0x8DE0, 0x9800   ; Up
        grey_key 0x49, 0x49E0, 0x49E0, 0x84E0, 0x9900   ; Page Up
        grey_key 0x4B, 0x4BE0, 0x4BE0, 0x73E0, 0x9B00   ; Left
        grey_key 0x4D, 0x4DE0, 0x4DE0, 0x74E0, 0x9D00   ; Right
        grey_key 0x4F, 0x4FE0, 0x4FE0, 0x75E0, 0x9F00   ; End
        grey_key 0x50, 0x50E0, 0x50E0, 0x91E0, 0xA000   ; Down
        grey_key 0x51, 0x51E0, 0x51E0, 0x76E0, 0xA100   ; Page Down
        grey_key 0x52, 0x52E0, 0x52E0, 0x92E0, 0xA200   ; Insert
        grey_key 0x53, 0x53E0, 0x53E0, 0x93E0, 0xA300   ; Delete
grey_key_codes_end:
