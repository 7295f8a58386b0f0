/* A 387 coprocessor. */
#ifndef DC_X87_H
#define DC_X87_H

#include "dotclock/dotclock.h"
#include "machine/stream.h"

typedef struct dc_x87 {
    uint16_t control;
} dc_x87;

/* One escape instruction, as the CPU decoded it. */
typedef struct dc_x87_instruction {
    uint8_t opcode; /* D8h to DFh */
    uint8_t modrm;
    uint8_t segment; /* with `offset`, the memory operand if there is one */
    uint32_t offset;
    bool operand32;
} dc_x87_instruction;

void dc_x87_reset(dc_machine *m);
void dc_x87_transfer(dc_machine *m, dc_stream *stream);

/* Executes it and charges its clocks. Returns false for an encoding that a 387 lacks. */
bool dc_x87_execute(dc_machine *m, const dc_x87_instruction *instruction);

#endif
