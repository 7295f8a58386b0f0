; A packed file larger than a segment, as `dotclock pack` would write it.
%include "engine/assets.inc"
ASSET_FORMAT 1
ASSET_FILE packed_file, "PACKED.BIN", 70003
    db "ab"
    times 70000 db 0x55
    db "z"
