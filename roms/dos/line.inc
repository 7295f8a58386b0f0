; DOS's line editor. Left out: the editing keys other than Backspace, Left, Esc, F1, Right, F3
; and F6.

KEY_F1          equ 0x3B
KEY_F3          equ 0x3D
KEY_F6          equ 0x40
KEY_LEFT        equ 0x4B
KEY_RIGHT       equ 0x4D

; Reads a line into the buffer at ES:DI: its size, the line's length, then the line and a CR.
; CL counts the characters so far, CH is the most there can be, and DL is the old line's length.
edit_line:
        mov ch, [es:di]
        sub ch, 1
        jc .done
        movzx bx, byte [es:di + 1]
        mov dl, 0
        cmp bl, ch
        ja .start
        cmp byte [es:di + 2 + bx], RETURN
        jne .start
        mov dl, bl
.start: mov cl, 0
.next:  call take_checked
        jz .end_of_file
        cmp al, RETURN
        je .finish
        cmp al, LINE_FEED
        je .next
        cmp al, BACKSPACE
        je .erase
        cmp al, 0x7F
        je .erase
        cmp al, ESCAPE
        je .cancel
        test al, al
        jz .extended
.add:   call add_character
        jmp .next

.end_of_file:
        test cl, cl
        jnz .finish
        call add_character
.finish:
        movzx bx, cl
        mov [es:di + 1], cl
        mov al, RETURN
        mov [es:di + 2 + bx], al
        call put
.done:  ret

.erase: sub cl, 1
        jc .start
        movzx bx, cl
        cmp byte [es:di + 2 + bx], ' '
        jae .one
        call rub_out            ; it was shown as two, such as ^A
.one:   call rub_out
        jmp .next

.cancel:
        mov al, '\'
        call put
        mov al, RETURN
        call put
        mov al, LINE_FEED
        call put
        jmp .start

.extended:
        call take
        mov dh, al
        cmp dh, KEY_LEFT
        je .erase
        mov al, END_OF_FILE
        cmp dh, KEY_F6
        je .add
        cmp dh, KEY_F1
        je .recall
        cmp dh, KEY_RIGHT
        je .recall
.all:   cmp dh, KEY_F3
        jne .next
.recall:
        cmp cl, dl
        jae .next
        movzx bx, cl
        mov al, [es:di + 2 + bx]
        call add_character
        jmp .all

; Stores and shows AL, or rings if the line is full.
add_character:
        cmp cl, ch
        jb .room
        mov al, BELL
        jmp put
.room:  movzx bx, cl
        mov [es:di + 2 + bx], al
        inc cl
        cmp al, ' '
        jae put
        cmp al, TAB
        je put
        mov ah, al
        mov al, '^'
        call put
        mov al, ah
        add al, '@'
        jmp put

rub_out:
        mov al, BACKSPACE
        call put
        mov al, ' '
        call put
        mov al, BACKSPACE
        jmp put
