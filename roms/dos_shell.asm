; C:\COMMAND.COM, for programs that call system() or SHELL. It carries out the one command after /C:
; CLS, ECHO, PAUSE, REM, CD, MD, RD, DEL, TYPE, or a .COM or .EXE file. Left out: the prompt, batch
; files, redirection, PATH and the other internal commands.
        bits 16
        cpu 386
        org 0x100

RETURN          equ 13
TAIL            equ 0x80
FOUND_NAME      equ 0x1E

        mov sp, stack_top
        mov bx, (stack_top - $$ + 0x100 + 15) / 16
        mov ah, 0x4A
        int 0x21
        movzx bx, byte [TAIL]
        and bl, 0x7F
        mov word [line + bx], RETURN
        mov si, TAIL + 1
        mov di, line
        mov cx, bx
        rep movsb
        mov si, line
        call skip_blanks
        lodsw
        or ah, 0x20
        cmp ax, "/c"
        jne exit
        call read_word
        cmp di, name
        je exit
        mov bx, commands
.find:  mov ax, [bx]
        test ax, ax
        jz run_program
        lea di, [bx + 2]
        add bx, 8
        pusha
        mov si, name
.letter:
        cmpsb
        jne .compared
        cmp byte [si - 1], 0
        jne .letter
.compared:
        popa
        jne .find
        call ax
exit:   mov ax, 0x4C00          ; as in MS-DOS, the command's own code is lost
        int 0x21

%macro command 2
%%start:
        dw %2
        db %1
        times 8 - ($ - %%start) db 0
%endmacro

commands:
        command "CLS", clear_screen
        command "ECHO", echo
        command "PAUSE", wait_for_key
        command "REM", exit
        command "CD", change_directory
        command "CHDIR", change_directory
        command "MD", make_directory
        command "MKDIR", make_directory
        command "RD", remove_directory
        command "RMDIR", remove_directory
        command "DEL", delete
        command "ERASE", delete
        command "TYPE", type
        dw 0

skip_blanks:
        lodsb
        cmp al, ' '
        je skip_blanks
        cmp al, 9
        je skip_blanks
        dec si
        ret

; Copies the next word at SI to `name`, in capitals and with a 0 at DI. BP is where its last part
; starts, after any drive and folders.
read_word:
        call skip_blanks
        mov di, name
.part:  mov bp, di
.next:  mov al, [si]
        cmp al, ' '
        jbe .done
        cmp al, '/'
        je .done
        cmp al, 'a'
        jb .store
        cmp al, 'z'
        ja .store
        sub al, 'a' - 'A'
.store: stosb
        inc si
        cmp al, '\'
        je .part
        cmp al, ':'
        je .part
        jmp .next
.done:  mov byte [di], 0
        ret

say:    mov ah, 0x09
        int 0x21
new_line:
        mov dx, .text
        mov ah, 0x09
        int 0x21
        ret
.text:  db RETURN, 10, "$"

; Text modes keep their size, and graphics modes are set again.
clear_screen:
        mov ah, 0x0F
        int 0x10
        cmp al, 7
        je .text
        cmp al, 3
        jbe .text
        mov ah, 0
        int 0x10
        ret
.text:  push bx
        push 0x40
        pop es
        mov dh, [es:0x84]
        mov dl, ah
        dec dl
        xor cx, cx
        mov bh, 7
        mov ax, 0x0600
        int 0x10
        pop bx
        xor dx, dx
        mov ah, 0x02
        int 0x10
        ret

echo:   call skip_blanks
.next:  lodsb
        cmp al, RETURN
        je new_line
        mov dl, al
        mov ah, 0x02
        int 0x21
        jmp .next

wait_for_key:
        mov dx, .text
        mov ah, 0x09
        int 0x21
        mov ax, 0x0C08
        int 0x21
        mov ax, 0x0C00          ; an extended key's second half
        int 0x21
        jmp new_line
.text:  db "Press any key to continue . . .$"

change_directory:
        mov ah, 0x3B
        jmp directory_call
make_directory:
        mov ah, 0x39
        jmp directory_call
remove_directory:
        mov ah, 0x3A
directory_call:
        call read_word
        mov dx, name
        int 0x21
        mov dx, .text
        jc say
        ret
.text:  db "Invalid directory$"

delete: call read_word
        mov dx, name
        xor cx, cx
        mov ah, 0x4E
        int 0x21
        jc not_found
.next:  mov si, TAIL + FOUND_NAME
        mov di, bp
        mov cl, 13
        rep movsb
        mov ah, 0x41
        int 0x21
        mov ah, 0x4F
        int 0x21
        jnc .next
        ret

not_found:
        mov dx, .text
        jmp say
.text:  db "File not found$"

type:   call read_word
        mov dx, name
        mov ax, 0x3D00
        int 0x21
        jc not_found
        mov bp, ax
.next:  mov bx, bp
        mov cx, NAME_SIZE
        mov ah, 0x3F
        int 0x21
        mov cx, ax
        jcxz .done
        mov bx, 1
        mov ah, 0x40
        int 0x21
        cmp ax, cx              ; the console stops at a Ctrl-Z
        je .next
.done:  ret

; SI is at the program's arguments, and AL is 0.
run_program:
        mov di, name
        mov cx, NAME_SIZE
        repne scasb
        dec di
        push di
        mov bx, si
.measure:
        inc bx
        cmp byte [bx - 1], RETURN
        jne .measure
        sub bx, si
        dec bx
        dec si
        mov [si], bl
        mov [block + 2], si
        inc si
        mov [block + 4], cs
        mov [block + 8], cs
        mov [block + 12], cs
        mov di, 0x5C
        mov ax, 0x2901
        int 0x21
        mov di, 0x6C
        mov ax, 0x2901
        int 0x21
        pop di
        cmp dword [di - 4], ".COM"
        je .last
        cmp dword [di - 4], ".EXE"
        je .last
        mov byte [di + 4], 0
        mov dword [di], ".COM"
        call execute
        mov dword [di], ".EXE"
.last:  call execute
        mov dx, .text
        call say
        jmp exit
.text:  db "Bad command or file name$"

; Comes back only if the program did not start.
execute:
        mov dx, name
        mov bx, block
        mov ax, 0x4B00
        int 0x21
        jnc exit
        ret

block:  dw 0, 0, 0, 0x5C, 0, 0x6C, 0

NAME_SIZE       equ 144
name            equ $
line            equ name + NAME_SIZE
stack_top       equ line + 130 + 512
