; A white screen, with horizontal blanking from character 40h.
%include "pattern.inc"
        known_colours
        colour 0, 63, 63, 63
        unlock_crtc
        out_index CRTC, 0x02, 0x40
        mark_and_stop
