/* The instructions that move data between registers, memory and the stack. */
#include "cpu/common.h"
#include "cpu/meanings.h"

void dc_op_move(dc_machine *m, const dc_op *op) {
    dc_do_move(m, op, dc_general_shape(m, op));
}

void dc_op_exchange(dc_machine *m, const dc_op *op) {
    dc_do_exchange(m, op, dc_general_shape(m, op));
}

void dc_op_lea(dc_machine *m, const dc_op *op) {
    dc_do_lea(m, op, dc_general_shape(m, op));
}

void dc_op_xlat(dc_machine *m, const dc_op *op) {
    const uint32_t offset = (m->cpu.reg[DC_BX] + dc_low(&m->cpu, DC_AX)) & op->address_mask;
    dc_put_register(&m->cpu, DC_AX, 1, dc_cpu_read(m, op->segment, offset, 1));
}

/* MOV and POP to SS hold off interrupts, so that the next instruction can load SP. */
static void load_segment(dc_machine *m, unsigned segment, uint32_t value) {
    dc_cpu_set_segment(m, segment, (uint16_t)value);
    if (segment == DC_SS) {
        m->cpu.shadow = true;
        m->context.trap_due = false;
        dc_leave_block(m);
    }
}

void dc_op_from_segment(dc_machine *m, const dc_op *op) {
    if (op->src.reg >= DC_SEGMENT_REGISTERS) {
        dc_fault(m, DC_INVALID_OPCODE);
    }
    dc_set_dst(m, op, dc_general_shape(m, op), m->cpu.segment[op->src.reg]);
}

void dc_op_to_segment(dc_machine *m, const dc_op *op) {
    if (op->dst.reg >= DC_SEGMENT_REGISTERS || op->dst.reg == DC_CS) {
        dc_fault(m, DC_INVALID_OPCODE);
    }
    load_segment(m, op->dst.reg, dc_src(m, op, dc_general_shape(m, op)));
}

/* LDS, LES, LFS, LGS and LSS. */
void dc_op_load_pointer(dc_machine *m, const dc_op *op) {
    const uint32_t offset = dc_read_part(m, op, 0, op->size);
    dc_cpu_set_segment(m, op->variant, (uint16_t)dc_read_part(m, op, op->size, 2));
    dc_put_register(&m->cpu, op->dst.reg, op->size, offset);
}

void dc_op_push(dc_machine *m, const dc_op *op) {
    dc_do_push(m, op, dc_general_shape(m, op));
}

void dc_op_pop(dc_machine *m, const dc_op *op) {
    dc_do_pop(m, op, dc_general_shape(m, op));
}

void dc_op_push_segment(dc_machine *m, const dc_op *op) {
    dc_push(m, DC_ANYWHERE, op->size, m->cpu.segment[op->variant]);
}

void dc_op_pop_segment(dc_machine *m, const dc_op *op) {
    load_segment(m, op->variant, dc_pop(m, DC_ANYWHERE, op->size));
}

void dc_op_push_all(dc_machine *m, const dc_op *op) {
    const uint32_t sp = m->cpu.reg[DC_SP];
    for (unsigned reg = 0; reg < DC_GENERAL_REGISTERS; reg++) {
        dc_push(m, DC_ANYWHERE, op->size, reg == DC_SP ? sp : m->cpu.reg[reg]);
    }
}

void dc_op_pop_all(dc_machine *m, const dc_op *op) {
    uint32_t values[DC_GENERAL_REGISTERS];
    for (unsigned reg = DC_GENERAL_REGISTERS; reg-- > 0;) {
        values[reg] = dc_pop(m, DC_ANYWHERE, op->size);
    }
    for (unsigned reg = 0; reg < DC_GENERAL_REGISTERS; reg++) {
        if (reg != DC_SP) {
            dc_put_register(&m->cpu, reg, op->size, values[reg]);
        }
    }
}

void dc_op_enter(dc_machine *m, const dc_op *op) {
    enum { LEVEL_MASK = 31 };
    dc_cpu *cpu = &m->cpu;
    const unsigned level = op->displacement & LEVEL_MASK;
    cpu->clock += level < 2 ? 2 * level : 5 + 4 * (level - 1);
    dc_push(m, DC_ANYWHERE, op->size, cpu->reg[DC_BP]);
    const uint32_t frame = cpu->reg[DC_SP];
    for (unsigned i = 1; i < level; i++) {
        const uint16_t outer = (uint16_t)(cpu->reg[DC_BP] - i * op->size);
        dc_push(m, DC_ANYWHERE, op->size, dc_cpu_read(m, DC_SS, outer, op->size));
    }
    if (level > 0) {
        dc_push(m, DC_ANYWHERE, op->size, frame);
    }
    dc_put_register(cpu, DC_BP, op->size, frame);
    dc_put_register(cpu, DC_SP, 2, cpu->reg[DC_SP] - op->immediate);
}

void dc_op_leave(dc_machine *m, const dc_op *op) {
    dc_put_register(&m->cpu, DC_SP, 2, m->cpu.reg[DC_BP]);
    dc_put_register(&m->cpu, DC_BP, op->size, dc_pop(m, DC_ANYWHERE, op->size));
}
