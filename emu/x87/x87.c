/* The 387's state. No instruction is decoded yet. */
#include "machine/machine.h"

void dc_x87_reset(dc_machine *m) {
    m->x87 = (dc_x87){.control = 0x037F};
}

void dc_x87_transfer(dc_machine *m, dc_stream *stream) {
    DC_FIELD(stream, m->x87.control);
}

bool dc_x87_execute(dc_machine *m, const dc_x87_instruction *instruction) {
    (void)instruction;
    dc_charge(m, 2);
    return true;
}
