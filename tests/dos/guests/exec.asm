; Running CHILD.EXE in each way, and loading it as an overlay.
%include "probe.inc"

; run TAIL, RETURN CODE
%macro run 2.nolist
        load word [block + 2], %1
        succeeds 0x4B00, dx, "child.exe", bx, block
        home_segments
        dos 0x4D00
        expect ax, %2
%endmacro

main:   mov [block + 4], cs
        mov [block + 8], cs
        mov [block + 12], cs
        fails 2, 0x4B00, dx, "MISSING.EXE", bx, block
        fails 1, 0x4B02, dx, "CHILD.EXE", bx, block
        make_file "EMPTY.EXE", buffer, 0
        fails 11, 0x4B00, dx, "EMPTY.EXE", bx, block
        call free_memory
        mov [free], bx

        mov bp, sp
        run `\2 x\r`, 40
        cmp sp, bp
        require e
        dos 0x4D00
        expect ax, 0

        ; A child inherits handles, and leaves nothing behind.
        succeeds 0x3C00, cx, 0, dx, "SHARED.TXT"
        succeeds 0x3D82, dx, "SHARED.TXT"
        dos 0x3523
        mov [vector], bx
        home_segments
        run `\2 w\r`, 6
        succeeds 0x4201, bx, 5, cx, 0, dx, 0
        expect ax, 11
        succeeds 0x3F00, bx, 6, cx, 20, dx, buffer
        expect_bytes buffer, "FIRST   FCB"
        dos 0x3523
        expect bx, [vector]
        home_segments
        call free_memory
        expect bx, [free]

        mov ax, cs
        add ax, buffer / 16
        mov [block], ax
        mov dword [buffer], "A=Z"
        mov byte [buffer + 4], 0
        run `\2 e\r`, "Z"
        mov word [block], 0

        ; A .COM child that ends with RET, and one that stays by INT 27h.
        make_file "RET.COM", `\xC3`, 1
        succeeds 0x4B00, dx, "RET.COM", bx, block
        make_file "STAY.COM", `\xBA\x01\x02\xCD\x27`, 5
        succeeds 0x4B00, dx, "STAY.COM", bx, block
        dos 0x4D00
        expect ah, 3

        run `\2 r\r`, 0x0307
        int 0x61
        expect ax, 0x7357

        succeeds 0x4800, bx, 0x40
        mov [overlay], ax
        mov [overlay_entry + 2], ax
        succeeds 0x4B03, dx, "CHILD.EXE", bx, overlay
        call far [overlay_entry]
        expect ax, 0x1234

        ; Loaded but not started, as by a debugger.
        load word [block + 2], `\2 x\r`
        succeeds 0x4B01, dx, "CHILD.EXE", bx, block
        dos 0x6200
        mov ds, bx
        mov es, bx
        mov word [0x0A], .back
        lss sp, [cs:block + 14]
        pop ax
        jmp far [cs:block + 18]
.back:  home_segments
        cmp sp, bp
        require e
        dos 0x4D00
        expect ax, 40

        call free_memory
        succeeds 0x4800
        mov [vector], ax
        fails 8, 0x4B00, dx, "CHILD.EXE", bx, block
        succeeds 0x4900, es, [vector]
        home_segments
        run `\2 d\r`, 0x0100
        jmp finish

free_memory:
        dos 0x4800, bx, 0xFFFF
        ret

block:  dw 0, 0, 0, first_fcb, 0, first_fcb, 0, 0, 0, 0, 0
first_fcb: db 0, "FIRST   FCB", 0, 0, 0, 0
overlay: dw 0, 0x1234
overlay_entry: dw 0, 0
free:   dw 0
vector: dw 0
