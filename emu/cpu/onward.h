/* How a handler passes on to the next op, and keeps time while it does: see cpu/tally.h. */
#ifndef DC_CPU_ONWARD_H
#define DC_CPU_ONWARD_H

#include "cpu/op.h"

DC_INLINE void dc_run_next(dc_machine *m, dc_op *op, dc_tally tally) {
    op++;
    __asm__("" : "+r"(op)); /* else gcc keeps both pointers, at two more instructions a handler */
    op->run(m, op, tally);
}

/* The clock at the start of the current block, put later by any wait states since. */
DC_INLINE dc_clock dc_block_clock(const dc_machine *m, dc_tally tally) {
    return m->context.limit - (dc_clock)dc_clocks_left(tally);
}

/* Makes the CPU's clock true, for an op that reads it or adds to it. */
DC_INLINE void dc_set_clock(dc_machine *m, const dc_op *op, dc_tally tally) {
    m->cpu.clock = dc_block_clock(m, tally) + op->clocks;
}

/* Moves the tally's counts into the CPU. */
DC_INLINE void dc_count_up(dc_machine *m, dc_tally tally) {
    m->cpu.instructions += dc_tallied_instructions(tally);
    m->cpu.bus_waits += dc_tallied_waits(tally);
}

/* Whether the block still ends before the limit, by the CPU's clock after `op`. */
DC_INLINE bool dc_rest_fits(const dc_machine *m, const dc_op *op) {
    return m->cpu.clock + op->rest < m->context.limit;
}

/* The tally with its clocks set from the CPU's clock after `op`. */
DC_INLINE dc_tally dc_retimed(const dc_machine *m, const dc_op *op, dc_tally tally) {
    const int64_t left = (int64_t)(m->context.limit - m->cpu.clock) + op->clocks;
    return tally + dc_tally_of(left - dc_clocks_left(tally), 0, 0);
}

/* Goes back to the main loop after `op`, with the CPU's clock true already. */
DC_INLINE void dc_stop_after(dc_machine *m, const dc_op *op, dc_tally tally) {
    dc_count_up(m, tally + op->count);
    m->cpu.ip = op->next_ip;
}

DC_INLINE void dc_go_on(dc_machine *m, dc_op *op, dc_tally tally) {
    if (DC_LIKELY(dc_rest_fits(m, op))) {
        dc_run_next(m, op, dc_retimed(m, op, tally));
    } else {
        dc_stop_after(m, op, tally);
    }
}

#endif
