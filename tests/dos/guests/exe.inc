; The header of an .EXE file. It needs the labels `image`, `entry`, `image_end`, and a `relocations`
; table of RELOCATIONS entries before `image`. The stack is 100h bytes, just after the image.
        bits 16
header: db "MZ"
        dw (image_end - header) % 512, (image_end - header + 511) / 512, RELOCATIONS
        dw (image - header) / 16, 0x10, 0x40
        dw (image_end - image + 15) / 16, 0x100, 0, entry - image, 0
        dw relocations - header, 0
