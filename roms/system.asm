; The system ROM.
%include "trap.inc"
        retf
