; Records for services.c: what to do, which pointers to use, then AX, CX, DX, BX, SI, DI and ES.
%macro call_with 6                      ; the vector's place in the table, pointers, AX, CX, DX, BX
        db 0x40 + %1, %2
        dw %3, %4, %5, %6, 0, 0, 0xA000
%endmacro

%macro port_with 4                      ; the port's place in the table, and three values
        db 0x20 + %1, 0
        dw %2, %3, 0, %4, 0, 0, 0
%endmacro

        db 0, "A", 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0
        db 1, "B.COM", 0, 0, 0, 0, 0, 0, 0, 0, 0, 0
        call_with 0, 0, 0x0093, 0, 0, 0
        call_with 2, 1, 0x3D02, 0, 0, 0
        call_with 2, 1, 0x3F00, 8, 0, 5
        call_with 2, 1, 0x4000, 900, 0, 5
        call_with 2, 1, 0x4E00, 0, 0, 0
        call_with 2, 1, 0x5600, 0, 0, 0
        call_with 2, 0, 0x4A00, 0, 0, 0x1000
        call_with 5, 0, 0x0001, 0, 0, 0
        call_with 7, 0, 0x8600, 0, 100, 0
        port_with 6, 0x0011, 0x2001, 0x1006
        port_with 2, 0x0F02, 0x0604, 0x0901
        port_with 11, 0x0010, 0x0020, 0x3400
        db 0x32, 2
        dw 30, 40, 50, 0, 0, 0, 0xA000
        db 0x10
        fldpi
        fsincos
        fbstp [bx]
        times -($ - $$) & 15 hlt
