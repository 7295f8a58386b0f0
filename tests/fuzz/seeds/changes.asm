; For damage.c: two changes, each a part, a kind, an offset and a value.
        db 2, 0x02, 0, 0, 3
        db 8, 0x01, 0, 4, 0x55
