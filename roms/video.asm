; The video ROM.
%include "trap.inc"
        retf
