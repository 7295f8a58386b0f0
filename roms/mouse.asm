; The mouse ROM.
%include "trap.inc"
        retf
