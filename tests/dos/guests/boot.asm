; A boot sector that makes one call of INT 13h each time that the test sets IP to 7C00h.
        bits 16
        org 0x7C00
        int 0x13
        out 0xE9, al
        jmp $
        times 510 - ($ - $$) db 0
        dw 0xAA55
