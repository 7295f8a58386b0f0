/* The machine's main loop. The CPU runs to one deadline, the earliest moment at which any unit acts
 * by itself, and then the units catch up. */
#include "machine/run.h"

#include "machine/machine.h"

static void catch_up(dc_machine *m) {
    /* The beam is otherwise left behind until something depends on it. */
    if (m->cpu.clock >= dc_vga_frame_end(&m->vga) || m->board.vga_irq) {
        dc_vga_advance(&m->vga, m->cpu.clock);
    }
    dc_pc_advance(m);
    if (m->board.vga_irq) {
        dc_pc_set_irq(m, DC_IRQ_VGA, dc_vga_irq(&m->vga));
    }
    dc_input_deliver(m);
}

static dc_clock next_event(const dc_machine *m) {
    dc_clock next = dc_min(dc_vga_frame_end(&m->vga), dc_pc_next_event(m));
    if (m->board.vga_irq) {
        next = dc_min(next, dc_vga_next_irq(&m->vga));
    }
    return dc_min(next, dc_input_next(&m->input));
}

static bool must_stop(const dc_machine *m, const dc_limits *limits, dc_stop *why) {
    if (m->board.life != DC_RUNNING) {
        *why = m->board.life == DC_EXITED ? DC_STOP_EXITED : DC_STOP_FAILED;
    } else if (m->stopping) {
        *why = m->stop;
    } else if (m->vga.state.frames >= limits->frames) {
        *why = DC_STOP_FRAME;
    } else if (m->cpu.instructions >= limits->instructions) {
        *why = DC_STOP_INSTRUCTION;
    } else if (m->cpu.clock >= limits->clock) {
        *why = DC_STOP_CLOCK;
    } else if (limits->stop_when_stuck && m->cpu.halted && !(m->cpu.control & DC_FLAG_IF)) {
        *why = DC_STOP_HALTED;
    } else {
        return false;
    }
    return true;
}

static uint64_t or_never(uint64_t limit) {
    return limit != 0 ? limit : DC_NEVER;
}

dc_stop dc_run_plainly(dc_machine *m, dc_limits limits) {
    limits.clock = or_never(limits.clock);
    limits.frames = or_never(limits.frames);
    limits.instructions = or_never(limits.instructions);
    m->stop_when_stuck = limits.stop_when_stuck;
    m->stopping = false;
    dc_stop why;
    for (catch_up(m); !must_stop(m, &limits, &why); catch_up(m)) {
        /* Always some way ahead, so that no state can bring time to a stand. */
        const dc_clock next = dc_min(next_event(m), limits.clock);
        m->deadline = next > m->cpu.clock ? next : m->cpu.clock + 1;
        dc_cpu_run(m, limits.instructions);
    }
    dc_vga_advance(&m->vga, m->cpu.clock);
    return why;
}
