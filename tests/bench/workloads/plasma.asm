; 32-bit operands and addresses, as gcc -m16 emits them: a call and a video write for each pixel.
%include "common.inc"
%ifndef PASSES
%define PASSES 400
%endif
        set_mode 0x13
        push 0xA000
        pop fs
        xor ebx, ebx
.table: mov eax, ebx
        imul eax, ebx
        shr eax, 5
        mov [wave + ebx * 4], eax
        inc bl
        jnz .table
        movzx esp, sp
        mov ebp, PASSES
.pass:  xor edi, edi
        xor edx, edx
.row:   xor ecx, ecx
.pixel: call dword shade
        mov [fs:edi], al
        inc edi
        inc ecx
        cmp ecx, 320
        jl .pixel
        inc edx
        cmp edx, 200
        jl .row
        dec ebp
        jnz .pass
        exit_with_checksum 64000
shade:  push ebx
        lea ebx, [ecx + ebp]
        movzx ebx, bl
        mov eax, [wave + ebx * 4]
        lea ebx, [edx + ebp * 2]
        and ebx, 255
        add eax, [wave + ebx * 4]
        sar eax, 2
        pop ebx
        o32 ret
        align 4
wave:
