; Sprite loops: the general ones, which mirror and scale, and those for the fast forms.
%include "loops.inc"

OPAQUE equ 0
KEYED equ 1
MASKED equ 2

; NAME, KIND. The source column is SI, with its fraction in DX.
%macro SAMPLER 2
BEGIN_LOOP %1
.row:
    movzx eax, word [bp + job.v + 2]
    imul eax, [bp + job.from_pitch]
    add eax, [bp + job.from]
    FAR_POINTER ds, si
    add si, [bp + job.u + 2]
    mov dx, [bp + job.u]
    LOAD to, es, di
    mov cx, [bp + job.width]
%if %2 == MASKED
    LOAD mask, fs, bx
    mov ah, [bp + job.value]
.pixel:
    mov al, [si]
    test al, al
    jz .skip
    cmp [fs:bx], ah
    ja .skip
    mov [es:di], al
.skip:
    add bx, [bp + job.mask_step]
    add dx, [bp + job.u_step]
    adc si, [bp + job.u_step + 2]
    inc di
    dec cx
    jnz .pixel
    mov eax, [bp + job.mask_pitch]
    add [bp + job.mask], eax
%else
    push bp
    mov bx, [bp + job.u_step]
    mov bp, [bp + job.u_step + 2]
.pixel:
    mov al, [si]
    %if %2 == KEYED
    test al, al
    jz .skip
    %endif
    mov [es:di], al
.skip:
    add dx, bx
    adc si, bp
    inc di
    dec cx
    jnz .pixel
    pop bp
%endif
    mov eax, [bp + job.to_pitch]
    add [bp + job.to], eax
    mov eax, [bp + job.v_step]
    add [bp + job.v], eax
    dec word [bp + job.height]
    jnz .row
    LEAVE_LOOP
END_FUNCTION
%endmacro

SAMPLER sprite_loop_opaque, OPAQUE
SAMPLER sprite_loop_keyed, KEYED
SAMPLER sprite_loop_masked, MASKED

; BX is where the row's first visible column goes, and DX the next run.
BEGIN_LOOP sprite_loop_runs
    LOAD to, es, bx
    LOAD from, ds, si
.row:
    mov si, [bp + job.value]
    mov dx, [si]
    add si, 2
    mov [bp + job.value], si
.run:
    mov si, dx
    mov di, [si]
    sub di, [bp + job.u]
    mov ax, [bp + job.width]
    cmp di, ax
    jge .row_done               ; past the right edge, as the row's end mark is too
    mov cx, [si + 2]
    add si, 4
    mov dx, si
    add dx, cx
    test di, di
    js .cut_left
.left_done:
    sub ax, di
    cmp cx, ax
    ja .cut_right
.right_done:
    add di, bx
    mov al, cl
    shr cx, 2
    rep movsd
    mov cl, al
    and cl, 3
    rep movsb
    jmp .run
.cut_left:
    add cx, di
    jle .run
    sub si, di
    xor di, di
    jmp .left_done
.cut_right:
    mov cx, ax
    jmp .right_done
.fix_to:
    RENORMALISE es, bx, .to_ready
.row_done:
    add bx, [bp + job.to_pitch]
    js .fix_to
.to_ready:
    dec word [bp + job.height]
    jnz .row
    LEAVE_LOOP
END_FUNCTION

HEADER_CODE equ 12              ; as in sprite_fast.c
PORT_SEQUENCER equ 0x3C4
MAP_MASK equ 2

; Each compiled routine stores through DS:DI, and adds BX to DI for each row.
FUNCTION sprite_loop_code
    push bx
    push di
    mov bx, cx
    shr edx, 4
    mov fs, dx
    FAR_POINTER ds, di
    call far [fs:HEADER_CODE]
    mov ax, ss
    mov ds, ax
    pop di
    pop bx
    RETURN
END_FUNCTION

; AH holds the plane's bit in both halves, so that rotating it carries into the next byte's address.
FUNCTION sprite_loop_code_planes
    push bx
    push si
    push di
    mov bx, cx
    shr edx, 4
    mov fs, dx
    mov cl, al
    and cl, 3
    shr eax, 2
    FAR_POINTER ds, si
    mov dx, PORT_SEQUENCER
    mov al, MAP_MASK
    out dx, al
    inc dx
    mov ah, 0x11
    shl ah, cl
%assign strip 0
%rep 4
    mov al, ah
    and al, 15
    out dx, al
    mov di, si
    call far [fs:HEADER_CODE + 4 * strip]
    rol ah, 1
    adc si, 0
    %assign strip strip + 1
%endrep
    mov ax, ss
    mov ds, ax
    pop di
    pop si
    pop bx
    RETURN
END_FUNCTION
