/* Jumps, calls, returns, interrupts and faults. */
#include "cpu/common.h"
#include "cpu/meanings.h"

static uint32_t far_address(const dc_cpu *cpu) {
    return (uint32_t)cpu->segment[DC_CS] << 16 | cpu->ip;
}

static void go(dc_machine *m, uint32_t offset) {
    if (offset > UINT16_MAX) {
        dc_overrun(m, DC_CS, offset, 1);
    }
    m->cpu.ip = (uint16_t)offset;
    m->cpu.jumped = true;
    dc_leave_block(m);
}

static void go_far(dc_machine *m, uint32_t segment, uint32_t offset) {
    go(m, offset);
    dc_cpu_set_segment(m, DC_CS, (uint16_t)segment);
}

static void report_arrival(dc_machine *m, dc_event_kind kind, uint32_t return_address) {
    DC_EMIT(m, kind, .address = far_address(&m->cpu), .source = return_address);
}

void dc_op_jump(dc_machine *m, const dc_op *op) {
    go(m, dc_dst(m, op, dc_general_shape(m, op)));
}

static void branch(dc_machine *m, const dc_op *op, bool taken) {
    if (taken) {
        m->cpu.clock += DC_TAKEN_CLOCKS;
        go(m, op->immediate);
    }
}

void dc_op_jump_if(dc_machine *m, const dc_op *op) {
    branch(m, op, dc_condition(&m->cpu, op->variant));
}

void dc_op_jcxz(dc_machine *m, const dc_op *op) {
    branch(m, op, (m->cpu.reg[DC_CX] & op->address_mask) == 0);
}

void dc_op_loop(dc_machine *m, const dc_op *op) {
    if (dc_loop_goes_on(&m->cpu, op, op->variant)) {
        go(m, op->immediate);
    }
}

void dc_op_call(dc_machine *m, const dc_op *op) {
    const uint32_t target = dc_dst(m, op, dc_general_shape(m, op));
    const uint32_t return_address = far_address(&m->cpu);
    dc_push(m, DC_ANYWHERE, op->size, m->cpu.ip);
    go(m, target);
    report_arrival(m, DC_EVENT_CALL, return_address);
}

void dc_op_return(dc_machine *m, const dc_op *op) {
    go(m, dc_pop(m, DC_ANYWHERE, op->size));
    dc_drop_arguments(&m->cpu, op);
    report_arrival(m, DC_EVENT_RETURN, DC_NO_SOURCE);
}

static uint32_t far_segment(dc_machine *m, const dc_op *op) {
    return op->dst.kind == DC_MEM ? dc_read_part(m, op, op->size, 2) : op->displacement;
}

void dc_op_jump_far(dc_machine *m, const dc_op *op) {
    const uint32_t offset = dc_dst(m, op, dc_general_shape(m, op));
    go_far(m, far_segment(m, op), offset);
}

void dc_op_call_far(dc_machine *m, const dc_op *op) {
    const uint32_t offset = dc_dst(m, op, dc_general_shape(m, op));
    const uint32_t segment = far_segment(m, op);
    const uint32_t return_address = far_address(&m->cpu);
    dc_push(m, DC_ANYWHERE, op->size, m->cpu.segment[DC_CS]);
    dc_push(m, DC_ANYWHERE, op->size, m->cpu.ip);
    go_far(m, segment, offset);
    report_arrival(m, DC_EVENT_CALL, return_address);
}

void dc_op_return_far(dc_machine *m, const dc_op *op) {
    const uint32_t offset = dc_pop(m, DC_ANYWHERE, op->size);
    go_far(m, dc_pop(m, DC_ANYWHERE, op->size), offset);
    dc_drop_arguments(&m->cpu, op);
    report_arrival(m, DC_EVENT_RETURN, DC_NO_SOURCE);
}

void dc_op_iret(dc_machine *m, const dc_op *op) {
    const uint32_t offset = dc_pop(m, DC_ANYWHERE, op->size);
    const uint32_t segment = dc_pop(m, DC_ANYWHERE, op->size);
    const uint32_t flags = dc_pop(m, DC_ANYWHERE, op->size);
    go_far(m, segment, offset);
    m->cpu.jumped = false; /* the clocks of IRET and INT include the refill */
    dc_cpu_set_flags(&m->cpu, flags);
    report_arrival(m, DC_EVENT_RETURN, DC_NO_SOURCE);
}

void dc_op_int(dc_machine *m, const dc_op *op) {
    dc_interrupt(m, (uint8_t)op->immediate, DC_INTERRUPT_SOFTWARE);
}

void dc_op_into(dc_machine *m, const dc_op *op) {
    enum { TRAP_CLOCKS = 35 };
    if (dc_holds(&m->cpu, DC_OVERFLOW)) {
        m->cpu.clock += TRAP_CLOCKS - op->own_clocks;
        dc_interrupt(m, DC_OVERFLOW_TRAP, DC_INTERRUPT_SOFTWARE);
    }
}

void dc_op_bound(dc_machine *m, const dc_op *op) {
    const int32_t index = dc_signed(m->cpu.reg[op->dst.reg], op->size);
    const int32_t lowest = dc_signed(dc_read_part(m, op, 0, op->size), op->size);
    const int32_t highest = dc_signed(dc_read_part(m, op, op->size, op->size), op->size);
    if (index < lowest || index > highest) {
        dc_fault(m, DC_BOUND_EXCEEDED);
    }
}

/* A real 386 shuts down if it cannot enter a handler. */
static bool can_enter(dc_machine *m, uint8_t vector) {
    const uint16_t sp = dc_word(&m->cpu, DC_SP);
    const char *obstacle = vector * 4 + 3 > m->cpu.idt.limit ? "LIDT has put it outside the table"
                           : m->board.strict && sp < 6 && sp % 2 == 1
                               ? "the stack runs past offset FFFFh"
                               : NULL;
    if (obstacle != NULL) {
        dc_fail(m, "the CPU shut down at %04X:%04X: it cannot take interrupt %02Xh, as %s",
                m->context.cs, m->context.ip, vector, obstacle);
    }
    return obstacle == NULL;
}

void dc_interrupt(dc_machine *m, uint8_t vector, dc_interrupt_cause cause) {
    dc_cpu *cpu = &m->cpu;
    m->context.trap_due = false;
    cpu->halted = false;
    cpu->repeat = (dc_repeat){0};
    if (!can_enter(m, vector)) {
        return;
    }
    const uint32_t return_address = far_address(cpu);
    const uint32_t handler = dc_bus_read(m, cpu->idt.base + vector * 4, 4);
    dc_push(m, DC_ANYWHERE, 2, dc_cpu_flags(cpu));
    dc_push(m, DC_ANYWHERE, 2, cpu->segment[DC_CS]);
    dc_push(m, DC_ANYWHERE, 2, cpu->ip);
    cpu->control &= ~(DC_FLAG_IF | DC_FLAG_TF);
    go_far(m, handler >> 16, handler & UINT16_MAX);
    cpu->jumped = false;
    DC_EMIT(m, DC_EVENT_INTERRUPT, .value = vector, .size = (uint8_t)cause, .address = handler,
            .source = return_address);
}

void dc_fault(dc_machine *m, dc_vector vector) {
    m->cpu.ip = m->context.ip;
    m->cpu.reg[DC_SP] = m->context.esp;
    m->context.copy_source = DC_NO_SOURCE;
    m->cpu.clock += DC_INTERRUPT_CLOCKS;
    dc_interrupt(m, vector, DC_INTERRUPT_EXCEPTION);
    m->cpu.instructions++;
    longjmp(m->context.on_fault, 1);
}
