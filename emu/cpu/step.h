/* Running one instruction at a time, with the state exact after each. */
#ifndef DC_CPU_STEP_H
#define DC_CPU_STEP_H

#include "cpu/op.h"

/* Follows cached blocks where it can, to save decoding. Start it zeroed. */
typedef struct dc_stepper {
    const dc_op *next;
    dc_op scratch[2]; /* the second stays blank, as the end of a block is */
} dc_stepper;

/* The instruction at CS:IP. */
const dc_op *dc_step_fetch(dc_machine *m, dc_stepper *stepper);

/* Executes what dc_step_fetch has just given. */
void dc_step(dc_machine *m, dc_stepper *stepper, const dc_op *op);

/* Whether the next instruction may start with nothing to see to first. */
DC_INLINE bool dc_undisturbed(const dc_machine *m) {
    const dc_cpu *cpu = &m->cpu;
    return !(cpu->halted | cpu->stall | cpu->repeat.prefix | (cpu->control & DC_FLAG_TF)) &&
           !(m->interrupt && (cpu->control & DC_FLAG_IF));
}

/* What every instruction does before its meaning. */
DC_INLINE void dc_begin_instruction(dc_machine *m, const dc_op *op) {
    m->context.cs = m->cpu.segment[DC_CS];
    m->context.ip = op->ip;
    m->context.esp = m->cpu.reg[DC_SP];
    m->cpu.ip = op->next_ip;
}

#endif
