; One of each thing that a listener can hear. events.c knows the offsets.
        org 0x100
        cli
        push 0xB800                     ; 101h
        pop es
        mov si, letters
        xor di, di
        call copy                       ; 10Ah
        hlt                             ; 10Dh
copy:   mov cx, 2
        rep movsb                       ; 111h
        out 0x80, al                    ; 113h
        ret                             ; 115h
letters: db "ab"                        ; 116h
