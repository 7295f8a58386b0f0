; Marks the start and end of 64,000 stores to RAM, and then of as many to the screen.
%include "pattern.inc"
        known_colours
        push 0x8000
        call stores
        push 0xA000
        call stores
        jmp $

stores: mov bp, sp
        mov es, [bp + 2]
        xor di, di
        mov cx, 64000
        mark
        rep stosb
        mark
        ret 2
