; The mouse ROM.
%include "trap.inc"
        iret
