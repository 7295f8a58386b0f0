/* Reaching an instruction's operands. Meanings are written against a shape: the general route
 * reads it from the op, while a specialised handler passes constants, and the compiler removes the
 * choices. */
#ifndef DC_CPU_OPERAND_H
#define DC_CPU_OPERAND_H

#include <string.h>

#include "cpu/flags.h"

typedef struct dc_shape {
    unsigned variant;
    unsigned dst; /* dc_operand_kinds */
    unsigned src;
    unsigned size;
    unsigned src_size;
    bool flags;      /* someone may read the flags that it sets */
    bool plain;      /* its accesses are known to be to plain memory that holds no cached code */
    uint32_t offset; /* of the memory operand */
} dc_shape;

DC_INLINE uint32_t dc_from_bytes(const uint8_t *bytes, unsigned size) {
    uint32_t value = bytes[0];
    if (size >= 2) {
        value |= (uint32_t)bytes[1] << 8;
    }
    if (size == 4) {
        value |= (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    }
    return value;
}

DC_INLINE void dc_to_bytes(uint8_t *bytes, unsigned size, uint32_t value) {
    bytes[0] = (uint8_t)value;
    if (size >= 2) {
        bytes[1] = (uint8_t)(value >> 8);
    }
    if (size == 4) {
        bytes[2] = (uint8_t)(value >> 16);
        bytes[3] = (uint8_t)(value >> 24);
    }
}

DC_INLINE size_t dc_address(const dc_machine *m, unsigned segment, uint32_t offset) {
    return (size_t)m->context.view[segment].base + offset;
}

DC_INLINE bool dc_plain_to_read(const dc_machine *m, unsigned segment, uint32_t offset,
                                unsigned size) {
    return (uint64_t)offset + size <= m->context.view[segment].readable;
}

DC_INLINE bool dc_plain_to_write(const dc_machine *m, unsigned segment, uint32_t offset,
                                 unsigned size) {
    return (uint64_t)offset + size <= m->context.view[segment].writable &&
           dc_from_bytes(m->code_map + dc_address(m, segment, offset), size) == 0;
}

DC_INLINE uint32_t dc_read(dc_machine *m, bool plain, unsigned segment, uint32_t offset,
                           unsigned size) {
    return plain ? dc_from_bytes(m->memory + dc_address(m, segment, offset), size)
                 : dc_cpu_read(m, segment, offset, size);
}

DC_INLINE void dc_write(dc_machine *m, bool plain, unsigned segment, uint32_t offset, unsigned size,
                        uint32_t value) {
    if (plain) {
        dc_to_bytes(m->memory + dc_address(m, segment, offset), size, value);
    } else {
        dc_cpu_write(m, segment, offset, size, value);
    }
}

DC_INLINE uint32_t dc_get_register(const dc_cpu *cpu, unsigned reg, unsigned size) {
    return cpu->reg[reg] & dc_mask(size);
}

/* Always stores all 32 bits: a host stalls on a wide load that follows a narrow store. */
DC_INLINE void dc_merge(uint32_t *reg, uint32_t mask, uint32_t value) {
    *(volatile uint32_t *)reg = (*reg & ~mask) | (value & mask);
}

DC_INLINE void dc_put_register(dc_cpu *cpu, unsigned reg, unsigned size, uint32_t value) {
    dc_merge(&cpu->reg[reg], dc_mask(size), value);
}

DC_INLINE uint32_t dc_offset(const dc_cpu *cpu, const dc_op *op) {
    return (cpu->reg[op->base] + (cpu->reg[op->index] << op->scale) + op->displacement) &
           op->address_mask;
}

DC_INLINE dc_shape dc_general_shape(const dc_machine *m, const dc_op *op) {
    return (dc_shape){.variant = op->variant,
                      .dst = op->dst.kind,
                      .src = op->src.kind,
                      .size = op->dst.size,
                      .src_size = op->src.size,
                      .flags = true,
                      .offset = dc_offset(&m->cpu, op)};
}

DC_INLINE uint32_t dc_get(dc_machine *m, const dc_op *op, dc_shape s, const dc_operand *operand,
                          unsigned kind, unsigned size) {
    if (kind == DC_REG) {
        return size == 1 ? (uint8_t)(m->cpu.reg[operand->reg] >> operand->shift)
                         : dc_get_register(&m->cpu, operand->reg, size);
    }
    return kind == DC_MEM ? dc_read(m, s.plain, op->segment, s.offset, size) : op->immediate;
}

DC_INLINE void dc_put(dc_machine *m, const dc_op *op, dc_shape s, const dc_operand *operand,
                      unsigned kind, uint32_t value) {
    if (kind == DC_MEM) {
        dc_write(m, s.plain, op->segment, s.offset, s.size, value);
    } else if (s.size == 1) {
        dc_merge(&m->cpu.reg[operand->reg], 0xFFU << operand->shift, value << operand->shift);
    } else {
        dc_put_register(&m->cpu, operand->reg, s.size, value);
    }
}

DC_INLINE uint32_t dc_dst(dc_machine *m, const dc_op *op, dc_shape s) {
    return dc_get(m, op, s, &op->dst, s.dst, s.size);
}

DC_INLINE uint32_t dc_src(dc_machine *m, const dc_op *op, dc_shape s) {
    return dc_get(m, op, s, &op->src, s.src, s.src_size);
}

DC_INLINE void dc_set_dst(dc_machine *m, const dc_op *op, dc_shape s, uint32_t value) {
    dc_put(m, op, s, &op->dst, s.dst, value);
}

/* A later part of the memory operand, such as a far pointer's segment. Its offset wraps as any
 * address does, so it does not run past FFFFh. */
DC_INLINE uint32_t dc_read_part(dc_machine *m, const dc_op *op, unsigned skip, unsigned size) {
    return dc_cpu_read(m, op->segment, (dc_offset(&m->cpu, op) + skip) & op->address_mask, size);
}

/* ---- The stack, which in real mode is always addressed by SP ---- */

DC_INLINE uint16_t dc_push_offset(const dc_cpu *cpu, unsigned size) {
    return (uint16_t)(cpu->reg[DC_SP] - size);
}

DC_INLINE void dc_push(dc_machine *m, bool plain, unsigned size, uint32_t value) {
    const uint16_t offset = dc_push_offset(&m->cpu, size);
    dc_put_register(&m->cpu, DC_SP, 2, offset);
    dc_write(m, plain, DC_SS, offset, size, value);
}

DC_INLINE uint32_t dc_pop(dc_machine *m, bool plain, unsigned size) {
    const uint16_t offset = dc_word(&m->cpu, DC_SP);
    const uint32_t value = dc_read(m, plain, DC_SS, offset, size);
    dc_put_register(&m->cpu, DC_SP, 2, offset + size);
    return value;
}

#endif
