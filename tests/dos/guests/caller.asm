; Makes one call each time that the test sets IP to 100h, and tells it by a byte to the log.
        bits 16
        org 0x100
        int 0x21
        out 0xE9, al
        jmp $

; Ctrl-C handlers, at 110h and 120h.
        align 16
        inc bp
        iret
        align 16
        stc
        retf
