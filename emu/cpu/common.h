/* The meanings of the common instructions, shared by the general route and by the specialised
 * handlers in cpu/special.c. */
#ifndef DC_CPU_COMMON_H
#define DC_CPU_COMMON_H

#include "cpu/alu.h"
#include "cpu/operand.h"

enum { DC_UNSIGNED, DC_SIGNED };
enum { DC_UP, DC_DOWN }; /* add or subtract, left or right, forward or reverse */

DC_INLINE void dc_do_alu(dc_machine *m, const dc_op *op, dc_shape s) {
    const uint32_t a = dc_dst(m, op, s);
    const uint32_t result = dc_alu(&m->cpu, s.variant, s.size, a, dc_src(m, op, s), s.flags);
    if (s.variant != DC_CMP && s.variant != DC_TEST) {
        dc_set_dst(m, op, s, result);
    }
}

DC_INLINE void dc_do_unary(dc_machine *m, const dc_op *op, dc_shape s) {
    dc_set_dst(m, op, s, dc_unary(&m->cpu, s.variant, s.size, dc_dst(m, op, s), s.flags));
}

DC_INLINE void dc_do_shift(dc_machine *m, const dc_op *op, dc_shape s) {
    const uint32_t a = dc_dst(m, op, s);
    const unsigned count = dc_src(m, op, s) & DC_SHIFT_COUNT_MASK;
    if (count != 0) {
        dc_set_dst(m, op, s, dc_shift(&m->cpu, s.variant, s.size, a, count, s.flags));
    }
}

/* The top half of `high:low` shifted left, or its bottom half shifted right. A 16-bit pair turns
 * as a ring, which decides the counts above 16 that Intel leaves undefined. */
DC_INLINE uint32_t dc_funnel(bool left, unsigned size, uint32_t high, uint32_t low,
                             unsigned count) {
    uint64_t pair = (uint64_t)high << 8 * size | low;
    if (size == 2) {
        pair |= pair << 32;
    }
    return (uint32_t)(left ? pair << count >> (64 - 8 * size) : pair >> count);
}

/* SHLD and SHRD. */
DC_INLINE void dc_do_double_shift(dc_machine *m, const dc_op *op, dc_shape s) {
    const bool left = s.variant == DC_UP;
    const uint32_t a = dc_dst(m, op, s);
    const uint32_t b = dc_src(m, op, s);
    const uint32_t high = left ? a : b;
    const uint32_t low = left ? b : a;
    const unsigned count = (op->by_cl ? m->cpu.reg[DC_CX] : op->immediate) & DC_SHIFT_COUNT_MASK;
    if (count != 0) {
        const uint32_t result = dc_funnel(left, s.size, high, low, count);
        dc_shift_flags(&m->cpu, left, dc_funnel(left, s.size, high, low, count - 1), result,
                       s.size);
        dc_set_dst(m, op, s, result);
    }
}

/* MOV, MOVZX and MOVSX. */
DC_INLINE void dc_do_move(dc_machine *m, const dc_op *op, dc_shape s) {
    const uint32_t value = dc_src(m, op, s);
    dc_set_dst(m, op, s, s.variant == DC_SIGNED ? (uint32_t)dc_signed(value, s.src_size) : value);
}

DC_INLINE void dc_do_exchange(dc_machine *m, const dc_op *op, dc_shape s) {
    const uint32_t a = dc_dst(m, op, s);
    dc_set_dst(m, op, s, dc_src(m, op, s));
    dc_put(m, op, s, &op->src, s.src, a);
}

DC_INLINE void dc_do_lea(dc_machine *m, const dc_op *op, dc_shape s) {
    dc_set_dst(m, op, s, s.offset);
}

/* IMUL into any register: by its source, or with variant 1 the source by an immediate. */
DC_INLINE void dc_do_multiply_into(dc_machine *m, const dc_op *op, dc_shape s) {
    const uint32_t source = dc_src(m, op, s);
    const uint32_t a = s.variant ? source : dc_dst(m, op, s);
    const uint32_t b = s.variant ? op->immediate : source;
    dc_set_dst(m, op, s, (uint32_t)dc_multiply(&m->cpu, true, s.size, a, b));
}

/* AX, DX:AX or EDX:EAX. */
DC_INLINE void dc_put_pair(dc_cpu *cpu, unsigned size, uint32_t high, uint32_t low) {
    if (size == 1) {
        dc_put_register(cpu, DC_AX, 2, high << 8 | (low & 0xFF));
    } else {
        dc_put_register(cpu, DC_AX, size, low);
        dc_put_register(cpu, DC_DX, size, high);
    }
}

DC_INLINE void dc_do_multiply(dc_machine *m, const dc_op *op, dc_shape s) {
    const uint32_t b = dc_dst(m, op, s);
    const uint32_t a = dc_get_register(&m->cpu, DC_AX, s.size);
    const uint64_t product = dc_multiply(&m->cpu, s.variant == DC_SIGNED, s.size, a, b);
    dc_put_pair(&m->cpu, s.size, (uint32_t)(product >> 8 * s.size), (uint32_t)product);
}

DC_INLINE void dc_do_push(dc_machine *m, const dc_op *op, dc_shape s) {
    dc_push(m, s.write, s.size, dc_dst(m, op, s));
}

DC_INLINE void dc_do_pop(dc_machine *m, const dc_op *op, dc_shape s) {
    const uint32_t value = dc_pop(m, s.read, s.size);
    s.offset = dc_offset(&m->cpu, op); /* an address made from ESP sees its new value */
    dc_set_dst(m, op, s, value);
}

/* ---- Ports: one, two or four bytes, each at its own clock ---- */

DC_INLINE uint32_t dc_port_in(dc_machine *m, dc_route route, uint16_t port, unsigned size) {
    uint32_t value = 0;
    for (unsigned i = 0; i < size; i++) {
        const uint16_t at = (uint16_t)(port + i);
        const uint32_t byte =
            route == DC_VIDEO ? dc_vga_in(&m->vga, m->cpu.clock, at) : dc_bus_in(m, at);
        value |= byte << 8 * i;
        dc_wait_for_bus(m, m->waits.port);
    }
    return value;
}

DC_INLINE void dc_port_out(dc_machine *m, dc_route route, uint16_t port, unsigned size,
                           uint32_t value) {
#pragma GCC unroll 2
    for (unsigned i = 0; i < size; i++) {
        (route == DC_VIDEO ? dc_write_vga_port : dc_bus_out)(m, (uint16_t)(port + i),
                                                             (uint8_t)(value >> 8 * i));
        dc_wait_for_bus(m, m->waits.port);
    }
}

DC_INLINE void dc_do_in(dc_machine *m, const dc_op *op, dc_shape s) {
    dc_set_dst(m, op, s, dc_port_in(m, s.read, (uint16_t)dc_src(m, op, s), s.size));
}

DC_INLINE void dc_do_out(dc_machine *m, const dc_op *op, dc_shape s) {
    dc_port_out(m, s.write, (uint16_t)dc_src(m, op, s), s.size, m->cpu.reg[DC_AX]);
}

/* ---- Jumps ---- */

/* What Jcc and JCXZ take beyond their table clocks when they jump. */
enum { DC_TAKEN_CLOCKS = 4 };

typedef enum dc_loop_operation { DC_LOOPNE, DC_LOOPE, DC_LOOP } dc_loop_operation;

DC_INLINE bool dc_loop_goes_on(dc_cpu *cpu, const dc_op *op, unsigned operation) {
    const uint32_t count = (cpu->reg[DC_CX] - 1) & op->address_mask;
    dc_merge(&cpu->reg[DC_CX], op->address_mask, count);
    return count != 0 &&
           (operation == DC_LOOP || dc_holds(cpu, DC_EQUAL) == (operation == DC_LOOPE));
}

DC_INLINE void dc_drop_arguments(dc_cpu *cpu, const dc_op *op) {
    dc_put_register(cpu, DC_SP, 2, cpu->reg[DC_SP] + op->immediate);
}

/* ---- Strings ---- */

typedef enum dc_string_operation {
    DC_MOVS,
    DC_STOS,
    DC_LODS,
    DC_CMPS,
    DC_SCAS,
    DC_INS,
    DC_OUTS,
    DC_STRING_OPERATIONS
} dc_string_operation;

typedef struct dc_repeat_cost {
    uint8_t start;
    uint8_t step;
} dc_repeat_cost;

DC_INLINE dc_repeat_cost dc_repeat_clocks(unsigned operation) {
    static const dc_repeat_cost costs[DC_STRING_OPERATIONS] = {
        [DC_MOVS] = {5, 4}, [DC_STOS] = {5, 5}, [DC_LODS] = {5, 6},  [DC_CMPS] = {5, 9},
        [DC_SCAS] = {5, 8}, [DC_INS] = {13, 6}, [DC_OUTS] = {5, 12},
    };
    return costs[operation];
}

DC_INLINE uint32_t dc_string_offset(const dc_cpu *cpu, const dc_op *op, unsigned reg) {
    return cpu->reg[reg] & op->address_mask;
}

DC_INLINE void dc_string_advance(dc_cpu *cpu, const dc_op *op, unsigned reg, uint32_t bytes) {
    const uint32_t step = cpu->control & DC_FLAG_DF ? 0 - bytes : bytes;
    dc_merge(&cpu->reg[reg], op->address_mask, cpu->reg[reg] + step);
}

/* One step of MOVS, STOS or LODS. */
DC_INLINE void dc_do_string_move(dc_machine *m, const dc_op *op, dc_shape s) {
    dc_cpu *cpu = &m->cpu;
    const uint32_t value = s.variant == DC_STOS ? cpu->reg[DC_AX]
                                                : dc_read(m, s.read, op->segment,
                                                          dc_string_offset(cpu, op, DC_SI), s.size);
    if (s.variant == DC_LODS) {
        dc_put_register(cpu, DC_AX, s.size, value);
    } else {
        dc_write(m, s.write, DC_ES, dc_string_offset(cpu, op, DC_DI), s.size, value);
        dc_string_advance(cpu, op, DC_DI, s.size);
    }
    if (s.variant != DC_STOS) {
        dc_string_advance(cpu, op, DC_SI, s.size);
    }
}

#endif
