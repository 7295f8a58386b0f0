/* A coprocessor on a bare machine, driven one instruction at a time. */
#ifndef TEST_X87_RIG_H
#define TEST_X87_RIG_H

#include "guest.h"
#include "machine/machine.h"

#include <string.h>

enum { RIG_OPERAND = 0x1000, RIG_OPERAND_SIZE = 108 };

/* Instructions are two bytes; those with a memory operand address it as [bx], which a 64-bit host
 * reads as [rdi]. */
#define MEMORY(opcode, middle) ((opcode) << 8 | (middle) << 3 | 7)

enum {
    FLD_REAL80 = MEMORY(0xDB, 5),
    FNSTENV = MEMORY(0xD9, 6),
    FRSTOR = MEMORY(0xDD, 4),
    FNSAVE = MEMORY(0xDD, 6),
    FNINIT = 0xDBE3,
    F2XM1 = 0xD9F0,
    FYL2X = 0xD9F1,
    FPTAN = 0xD9F2,
    FPATAN = 0xD9F3,
    FYL2XP1 = 0xD9F9,
    FSINCOS = 0xD9FB,
    FSIN = 0xD9FE,
    FCOS = 0xD9FF
};

static inline dc_machine *rig_create(void) {
    dc_config config = dc_default_config();
    dc_machine *m = dc_create(&config, NULL);
    assert_non_null(m);
    m->bare = true;
    dc_cpu_set_segment(m, DC_DS, 0);
    return m;
}

/* `operand` is RIG_OPERAND_SIZE bytes, read and written. */
static inline bool rig_run(dc_machine *m, unsigned code, uint8_t *operand, bool operand32) {
    dc_x87_instruction instruction = {code >> 8, code & 0xFF, DC_DS, RIG_OPERAND, operand32};
    memcpy(m->memory + RIG_OPERAND, operand, RIG_OPERAND_SIZE);
    bool known = dc_x87_execute(m, &instruction);
    memcpy(operand, m->memory + RIG_OPERAND, RIG_OPERAND_SIZE);
    return known;
}

#endif
