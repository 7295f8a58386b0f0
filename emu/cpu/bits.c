/* Shifts, bit tests and scans, and the instructions that turn a flag into a byte. */
#include "cpu/common.h"
#include "cpu/meanings.h"

void dc_op_shift(dc_machine *m, const dc_op *op) {
    dc_do_shift(m, op, dc_general_shape(m, op));
}

void dc_op_double_shift(dc_machine *m, const dc_op *op) {
    dc_do_double_shift(m, op, dc_general_shape(m, op));
}

void dc_op_bit_test(dc_machine *m, const dc_op *op) {
    dc_shape s = dc_general_shape(m, op);
    const uint32_t number = dc_src(m, op, s);
    if (s.dst == DC_MEM && s.src == DC_REG) {
        /* A bit number in a register is signed, and reaches outside the operand. */
        const uint32_t bytes = (uint32_t)(dc_signed(number, s.size) >> 3) & ~(s.size - 1);
        s.offset = (s.offset + bytes) & op->address_mask;
    }
    const uint32_t bit = UINT32_C(1) << (number & (8 * s.size - 1));
    const uint32_t value = dc_dst(m, op, s);
    m->cpu.carry = (value & bit) != 0;
    if (s.variant != DC_BT) {
        dc_set_dst(m, op, s,
                   s.variant == DC_BTS   ? value | bit
                   : s.variant == DC_BTR ? value & ~bit
                                         : value ^ bit);
    }
}

/* BSF and BSR. */
void dc_op_bit_scan(dc_machine *m, const dc_op *op) {
    enum { CLOCKS_A_BIT = 3 };
    const dc_shape s = dc_general_shape(m, op);
    const uint32_t value = dc_src(m, op, s);
    dc_set_result(&m->cpu, value, s.size);
    if (value != 0) {
        const bool forward = s.variant == DC_UP;
        const unsigned bit = (unsigned)(forward ? __builtin_ctz(value) : 31 - __builtin_clz(value));
        m->cpu.clock += CLOCKS_A_BIT * (forward ? bit : 8 * s.size - 1 - bit);
        dc_set_dst(m, op, s, bit);
    }
}

void dc_op_set(dc_machine *m, const dc_op *op) {
    dc_set_dst(m, op, dc_general_shape(m, op), dc_condition(&m->cpu, op->variant));
}

void dc_op_salc(dc_machine *m, const dc_op *op) {
    (void)op;
    dc_put_register(&m->cpu, DC_AX, 1, m->cpu.carry ? UINT8_MAX : 0);
}
