; Does nothing but let the timer tick.
        org 100h
        mov ax, 13h
        int 10h
sleep:  hlt
        jmp sleep
