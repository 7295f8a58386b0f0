; The dos ROM.
%include "trap.inc"
        retf
