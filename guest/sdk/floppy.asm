; A bootable 1.44 MB floppy. GAME names the .EXE. The disk is plain FAT12 with that one file, so
; DOS can run it too; the boot sector loads it without DOS.
bits 16
cpu 386

SECTOR          equ 512
SECTORS         equ 2880
TRACK_SECTORS   equ 18
FAT_SECTORS     equ 9
ROOT_ENTRIES    equ 224
FIRST_SECTOR    equ 1 + 2 * FAT_SECTORS + ROOT_ENTRIES * 32 / SECTOR
LOAD_SEGMENT    equ 0x0800
MZ_PARAGRAPHS   equ 0x08
MZ_IP           equ 0x14

section game start=(FIRST_SECTOR*SECTOR)
    incbin GAME
GAME_SIZE equ $ - $$
%assign GAME_SECTORS (GAME_SIZE + SECTOR - 1) / SECTOR
    times (SECTORS - FIRST_SECTOR) * SECTOR - GAME_SIZE db 0

section boot start=0 vstart=0x7C00
    jmp short start
    nop
    db "DOTCLOCK"
    dw SECTOR
    db 1                        ; sectors in a cluster
    dw 1                        ; reserved sectors
    db 2                        ; copies of the FAT
    dw ROOT_ENTRIES, SECTORS
    db 0xF0                     ; media type
    dw FAT_SECTORS, TRACK_SECTORS, 2
    dd 0, 0
drive:
    db 0, 0, 0x29
    dd 0
    db "NO NAME    ", "FAT12   "

start:
    xor ax, ax
    mov ds, ax
    mov ss, ax
    mov sp, 0x7C00
    sti
    cld
    mov [drive], dl
    mov si, FIRST_SECTOR
    mov di, LOAD_SEGMENT
    mov bp, 3                   ; tries left
.read:
    mov ax, si
    mov bl, TRACK_SECTORS
    div bl                      ; AL = track, AH = sector in it
    sub bl, ah
    mov cl, ah
    inc cl
    mov dh, al
    and dh, 1
    shr al, 1
    mov ch, al
    ; Read the rest of the track, or one sector where that could cross a 64 KiB DMA page or
    ; pass the end of the game.
    mov ax, di
    and ah, 0x0F
    cmp ax, 0x1000 - TRACK_SECTORS * SECTOR / 16
    ja .single
    cmp si, FIRST_SECTOR + GAME_SECTORS - TRACK_SECTORS
    jbe .counted
.single:
    mov bl, 1
.counted:
    movzx ax, bl
    push ax
    mov ah, 2
    mov dl, [drive]
    mov es, di
    xor bx, bx
    int 0x13
    pop ax
    jc .retry
    mov bp, 3
    add si, ax
    shl ax, 5
    add di, ax
    cmp si, FIRST_SECTOR + GAME_SECTORS
    jb .read

    push LOAD_SEGMENT
    pop es
    mov ax, es
    add ax, [es:MZ_PARAGRAPHS]
    push ax
    push word [es:MZ_IP]
    retf                        ; DS = 0 tells the game that there is no DOS

.retry:
    xor ax, ax
    int 0x13
    dec bp
    jnz .read
    mov si, failure
.print:
    lodsb
    mov ah, 0x0E
    xor bx, bx
    int 0x10
    cmp byte [si], 0
    jne .print
    xor ax, ax
    int 0x16
    int 0x19

failure:
    db "Cannot read the disk. Press a key to try again.", 13, 10, 0
    times SECTOR - 2 - ($ - $$) db 0
    dw 0xAA55

; The entry of a cluster: the file runs straight on from cluster 2.
%define NEXT(n) ((n) <= GAME_SECTORS ? (n) + 1 : (n) == GAME_SECTORS + 1 ? 0xFFF : 0)

section directory start=SECTOR
%rep 2
    db 0xF0, 0xFF, 0xFF
    %assign cluster 2
    %rep (GAME_SECTORS + 1) / 2
        %assign pair NEXT(cluster) | NEXT(cluster + 1) << 12
        db pair & 0xFF, pair >> 8 & 0xFF, pair >> 16
        %assign cluster cluster + 2
    %endrep
    times FAT_SECTORS * SECTOR - 3 - (GAME_SECTORS + 1) / 2 * 3 db 0
%endrep
    db "GAME    EXE", 0x20
    times 12 db 0
    dw 0x21, 2                  ; 1 January 1980; the first cluster
    dd GAME_SIZE
