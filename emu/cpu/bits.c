/* Shifts, bit tests and scans, and the instructions that turn a flag into a byte. */
#include "cpu/common.h"
#include "cpu/meanings.h"

void dc_op_shift(dc_machine *m, const dc_op *op) {
    dc_do_shift(m, op, dc_general_shape(m, op));
}

/* The top half of `high:low` shifted left, or its bottom half shifted right. A 16-bit pair turns
 * as a ring, which decides the counts above 16 that Intel leaves undefined. */
static uint32_t funnel(bool left, unsigned size, uint32_t high, uint32_t low, unsigned count) {
    uint64_t pair = (uint64_t)high << 8 * size | low;
    if (size == 2) {
        pair |= pair << 32;
    }
    return (uint32_t)(left ? pair << count >> (64 - 8 * size) : pair >> count);
}

/* SHLD and SHRD. */
void dc_op_double_shift(dc_machine *m, const dc_op *op) {
    const dc_shape s = dc_general_shape(m, op);
    const bool left = s.variant == DC_UP;
    const uint32_t a = dc_dst(m, op, s);
    const uint32_t b = dc_src(m, op, s);
    const uint32_t high = left ? a : b;
    const uint32_t low = left ? b : a;
    const unsigned count = (op->by_cl ? m->cpu.reg[DC_CX] : op->immediate) & DC_SHIFT_COUNT_MASK;
    if (count != 0) {
        const uint32_t result = funnel(left, s.size, high, low, count);
        dc_shift_flags(&m->cpu, left, funnel(left, s.size, high, low, count - 1), result, s.size);
        dc_set_dst(m, op, s, result);
    }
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
