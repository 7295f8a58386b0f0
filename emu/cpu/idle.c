/* Skips the laps of a waiting loop. It knows no code patterns: it runs one lap, and if the CPU and
 * memory come back to the very same state, every lap will until something that the lap reads
 * changes. Memory changes only at an interrupt, and a steady port only at a deadline. That leaves
 * the VGA's status, whose next change the VGA can tell. */
#include "cpu/idle.h"

#include <string.h>

#include "cpu/meanings.h"
#include "cpu/operand.h"
#include "cpu/step.h"

enum {
    LONGEST_LAP = 96,      /* instructions */
    SHORTEST_PAUSE = 2048, /* clocks between looks; it doubles after each look that gains little */
    LONGEST_PAUSE = 1 << 18,
    WORTHWHILE = 4096,
    DISPLAY_DISABLED = 1 /* the status bit that changes twice in each line */
};

typedef struct lap {
    dc_cpu start;
    bool reads_status; /* its first instruction is IN AL from the VGA's status */
    uint8_t status;
    dc_clock read_at;
    dc_clock clocks;
    uint64_t instructions;
    dc_clock waits;
} lap;

void dc_idle_note_write(dc_machine *m, uint32_t address, unsigned size) {
    dc_idle_watch *idle = &m->context.idle;
    for (uint32_t at = address; at < address + size; at++) {
        unsigned i = 0;
        while (i < idle->writes && idle->address[i] != at) {
            i++;
        }
        if (i == DC_IDLE_WRITES || at >= DC_VIDEO_START) {
            idle->disturbed = true;
        } else if (i == idle->writes) {
            idle->address[i] = at;
            idle->old_byte[i] = m->memory[at];
            idle->writes++;
        }
    }
}

static bool memory_unchanged(const dc_machine *m) {
    const dc_idle_watch *idle = &m->context.idle;
    for (unsigned i = 0; i < idle->writes; i++) {
        if (m->memory[idle->address[i]] != idle->old_byte[i]) {
            return false;
        }
    }
    return true;
}

static bool same_table(dc_table_register a, dc_table_register b) {
    return a.base == b.base && a.limit == b.limit;
}

/* AL does not count in a lap that begins by overwriting it. */
static bool back_at_start(const dc_machine *m, const lap *l) {
    const dc_cpu *a = &m->cpu;
    const dc_cpu *b = &l->start;
    const uint32_t ignored = l->reads_status ? UINT8_MAX : 0;
    return a->ip == b->ip && ((a->reg[DC_AX] ^ b->reg[DC_AX]) & ~ignored) == 0 &&
           memcmp(a->reg + DC_CX, b->reg + DC_CX, sizeof a->reg - sizeof a->reg[0]) == 0 &&
           memcmp(a->segment, b->segment, sizeof a->segment) == 0 && a->jumped == b->jumped &&
           a->shadow == b->shadow && dc_cpu_flags(a) == dc_cpu_flags(b) && a->cr[0] == b->cr[0] &&
           same_table(a->gdt, b->gdt) && same_table(a->idt, b->idt) && memory_unchanged(m);
}

static void begin_lap(dc_machine *m, lap *l, bool reads_status) {
    *l = (lap){.start = m->cpu, .reads_status = reads_status};
    m->context.idle.writes = 0;
}

static bool may_step(const dc_machine *m, dc_clock bound) {
    return m->cpu.clock < dc_min(bound, m->deadline) && dc_undisturbed(m) &&
           !m->context.idle.disturbed;
}

/* Runs up to `steps` instructions, and tells whether they made a lap that changed nothing. */
static bool run_lap(dc_machine *m, dc_clock bound, uint64_t steps, lap *l) {
    dc_cpu *cpu = &m->cpu;
    dc_stepper stepper = {0};
    begin_lap(m, l, false);
    for (; steps > 0 && may_step(m, bound); steps--) {
        const dc_op *op = dc_step_fetch(m, &stepper);
        const bool byte_in = op->meaning == dc_op_in && op->dst.size == 1;
        const uint16_t port = byte_in ? (uint16_t)dc_src(m, op, dc_general_shape(m, op)) : 0;
        const bool status = byte_in && dc_vga_is_status_port(&m->vga, port);
        const bool steady = byte_in && !dc_is_vga_port(port) && dc_pc_port_is_steady(m, port);
        if (status) {
            if (l->reads_status) {
                return false;
            }
            begin_lap(m, l, true);
        }
        const dc_clock waits = cpu->bus_waits;
        dc_step(m, &stepper, op);
        if (status) {
            l->status = dc_low(cpu, DC_AX);
            l->read_at = cpu->clock - m->waits.port;
        } else if (cpu->bus_waits != waits && !steady) {
            return false; /* any other use of a port or of video memory */
        }
        if (back_at_start(m, l)) {
            l->clocks = cpu->clock - l->start.clock;
            l->instructions = cpu->instructions - l->start.instructions;
            l->waits = cpu->bus_waits - l->start.bus_waits;
            return may_step(m, bound);
        }
    }
    return false;
}

/* Passes whole laps, stopping short of `bound` so that the next instruction still runs. `bits` are
 * those of the status that the loop depends on. */
static dc_clock skip(dc_machine *m, const lap *l, dc_clock bound, uint8_t bits) {
    uint64_t laps = (bound - 1 - m->cpu.clock) / l->clocks;
    if (l->reads_status) {
        const dc_clock change = dc_vga_status_change(&m->vga, l->read_at, bits);
        laps = dc_min(laps, (change - 1 - l->read_at) / l->clocks);
    }
    m->cpu.clock += laps * l->clocks;
    m->cpu.instructions += laps * l->instructions;
    m->cpu.bus_waits += laps * l->waits;
    return laps * l->clocks;
}

static dc_clock look(dc_machine *m, dc_clock bound) {
    lap first;
    lap next;
    if (!run_lap(m, bound, LONGEST_LAP, &first)) {
        return 0;
    }
    dc_clock skipped = skip(m, &first, bound, UINT8_MAX);
    /* A wait for retrace laps in the same way whether or not the display is enabled. Once both
     * have been seen, only the other bits can end it. */
    if (first.reads_status && run_lap(m, bound, first.instructions, &next) &&
        next.status == (first.status ^ DISPLAY_DISABLED) && next.clocks == first.clocks &&
        next.instructions == first.instructions && next.waits == first.waits) {
        skipped += skip(m, &next, bound, (uint8_t)~DISPLAY_DISABLED);
    }
    return skipped;
}

void dc_skip_idle_laps(dc_machine *m, dc_clock bound) {
    dc_idle_watch *idle = &m->context.idle;
    idle->pause = dc_min(idle->pause * 2 + SHORTEST_PAUSE, LONGEST_PAUSE);
    idle->next_look = m->cpu.clock + idle->pause; /* stands if a fault ends the look */
    idle->looking = true;
    idle->disturbed = false;
    if (look(m, bound) >= WORTHWHILE) {
        idle->pause = 0;
        idle->next_look = m->cpu.clock + SHORTEST_PAUSE;
    }
    idle->looking = false;
}
