/* The CPU's main loop: takes interrupts, and runs cached blocks wherever one cannot overshoot the
 * deadline. */
#include "cpu/blocks.h"
#include "cpu/idle.h"
#include "cpu/meanings.h"
#include "cpu/step.h"

/* Handlers call each other in tail position. Coming back this often bounds the stack even where a
 * compiler makes real calls of them. */
enum { SLICE_CLOCKS = 8192 };

/* Hardware interrupts, HLT and a single instruction: all that blocks leave to the main loop. */
static void run_carefully(dc_machine *m, dc_stepper *stepper) {
    dc_cpu *cpu = &m->cpu;
    m->context.cs = cpu->segment[DC_CS];
    m->context.ip = cpu->ip;
    if (cpu->stall != 0) {
        const uint32_t part = (uint32_t)dc_min(cpu->stall, m->deadline - cpu->clock);
        cpu->clock += part;
        cpu->stall -= part;
        return;
    }
    if (m->interrupt && (cpu->control & DC_FLAG_IF) && !cpu->shadow) {
        const uint8_t vector = dc_pc_acknowledge(m);
        cpu->clock += DC_INTERRUPT_CLOCKS;
        dc_interrupt(m, vector, DC_INTERRUPT_HARDWARE);
        stepper->next = NULL;
        return;
    }
    if (cpu->halted) {
        cpu->clock = m->deadline;
        return;
    }
    if (dc_heard(m, DC_EVENT_INSTRUCTION) && cpu->repeat.prefix == 0) {
        dc_emit_heard(m, &(dc_event){.kind = DC_EVENT_INSTRUCTION});
        if (m->stopping) {
            return;
        }
    }
    dc_step(m, stepper, dc_step_fetch(m, stepper));
}

/* Returns false if there is no block here that surely ends before `bound`. */
static bool run_blocks(dc_machine *m, dc_clock bound) {
    dc_cpu *cpu = &m->cpu;
    dc_block *block = dc_block_find(m, cpu->ip);
    block = block != NULL ? block : dc_block_build(m);
    if (block == NULL) {
        return false;
    }
    const dc_clock left = dc_min(bound - cpu->clock, SLICE_CLOCKS);
    const dc_tally tally = dc_tally_of((int64_t)left, 0, 0);
    if (tally < block->enough) {
        return false;
    }
    const bool jumped = cpu->jumped;
    m->context.limit = cpu->clock + left;
    cpu->jumped = false;
    block->ops[0].run(m, block->ops, tally + (jumped ? block->refill : 0));
    return true;
}

static void run(dc_machine *m, uint64_t instructions) {
    dc_cpu *cpu = &m->cpu;
    const bool shortcuts = !m->reference && !dc_heard(m, DC_EVENT_INSTRUCTION);
    dc_stepper stepper = {0};
    while (cpu->clock < m->deadline && cpu->instructions < instructions) {
        /* Once a block is being stepped through, that goes on to its end. */
        if (shortcuts && stepper.next == NULL && !cpu->shadow && dc_undisturbed(m)) {
            /* Every instruction takes a clock or more, so this bound serves both limits. */
            const dc_clock bound =
                cpu->clock + dc_min(m->deadline - cpu->clock, instructions - cpu->instructions);
            if (cpu->clock >= m->context.idle.next_look) {
                dc_skip_idle_laps(m, bound);
                continue;
            }
            if (run_blocks(m, bound)) {
                continue;
            }
        }
        run_carefully(m, &stepper);
    }
}

void dc_cpu_run(dc_machine *m, uint64_t instructions) {
    (void)setjmp(m->context.on_fault);
    m->context.idle.looking = false;
    run(m, instructions);
    m->context.cs = m->cpu.segment[DC_CS];
    m->context.ip = m->cpu.ip;
}
