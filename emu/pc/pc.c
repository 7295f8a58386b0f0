/* The wiring between the motherboard's devices. Each is brought up to the present only when it is
 * touched, or when it is due to change something that can be seen without touching it. Left out:
 * DMA, the floppy controller, and the serial and parallel ports. */
#include "pc/pc.h"

#include "machine/machine.h"

enum {
    PORT_MASTER = 0x20,
    PORT_MASTER_MASK = 0x21,
    PORT_TIMER_0 = 0x40,
    PORT_TIMER_1 = 0x41,
    PORT_TIMER_2 = 0x42,
    PORT_TIMER_COMMAND = 0x43,
    PORT_KEYBOARD_DATA = 0x60,
    PORT_SYSTEM_B = 0x61,
    PORT_KEYBOARD_COMMAND = 0x64,
    PORT_CMOS_INDEX = 0x70,
    PORT_CMOS_DATA = 0x71,
    PORT_SYSTEM_A = 0x92,
    PORT_SLAVE = 0xA0,
    PORT_SLAVE_MASK = 0xA1,
    PORT_X87_CLEAR = 0xF0,
    PORT_X87_RESET = 0xF1
};
enum { B_GATE = 0x01, B_SPEAKER = 0x02, B_WRITABLE = 0x0F, B_REFRESH = 0x10, B_TIMER_OUT = 0x20 };
enum { IRQ_TIMER = 0, IRQ_KEYBOARD = 1, IRQ_CMOS = 8 };
enum { TICK_COUNTER, REFRESH_COUNTER, SPEAKER_COUNTER, ALL_COUNTERS = 7 };

/* The BIOS's count of timer interrupts since midnight. */
enum { TICK_COUNT_ADDRESS = 0x46C, TICKS_A_DAY = 0x1800B0, HUNDREDTHS_A_DAY = 8640000 };

static void follow_speed(dc_machine *m) {
    const uint64_t ticks = (uint64_t)DC_PIT_HZ_NUMERATOR * m->board.speed.denominator;
    const uint64_t clocks = (uint64_t)DC_PIT_HZ_DENOMINATOR * m->board.speed.numerator;
    m->pc.ticks_a_clock = dc_ratio_of(ticks, clocks);
    m->pc.clocks_a_tick = dc_ratio_of(clocks, ticks);
}

/* The CMOS clock's ticks in `speed.numerator` CPU clocks. */
static uint64_t cmos_ticks(dc_speed speed) {
    return (uint64_t)DC_CMOS_HZ * speed.denominator;
}

/* ---- Catching up ---- */

/* Brings a set of counters, a bit for each, up to the present. While no event is due, this can
 * change neither the interrupt line, the sound nor the next event. */
static void run_counters(dc_machine *m, unsigned set) {
    dc_pc *pc = &m->pc;
    const uint64_t now = dc_ratio_apply(&pc->ticks_a_clock, m->cpu.clock, false);
    for (; set != 0; set &= set - 1) {
        const unsigned i = __builtin_ctz(set);
        dc_counter *counter = &pc->counters[i];
        const bool was_high = counter->out;
        const uint64_t rises = now > pc->ticks[i] ? dc_counter_run(counter, now - pc->ticks[i]) : 0;
        pc->ticks[i] = now;
        if (i == TICK_COUNTER && (rises != 0 || counter->out != was_high)) {
            dc_pics_set_line(&pc->pics, IRQ_TIMER, false);
            dc_pics_set_line(&pc->pics, IRQ_TIMER, counter->out);
        } else if (i == REFRESH_COUNTER && rises % 2 != 0) {
            pc->port_61 ^= B_REFRESH;
        }
    }
}

static void run_keyboard(dc_machine *m, dc_clock until) {
    dc_pc *pc = &m->pc;
    while (dc_kbc_next_event(&pc->kbc) <= until) {
        dc_kbc_step(&pc->kbc, m->board.speed, until);
        dc_pics_set_line(&pc->pics, IRQ_KEYBOARD, pc->kbc.irq);
    }
}

static void run_cmos(dc_machine *m) {
    const dc_speed speed = m->board.speed;
    dc_cmos_run_to(&m->pc.cmos, dc_scale_down(m->cpu.clock, cmos_ticks(speed), speed.numerator));
    dc_pics_set_line(&m->pc.pics, IRQ_CMOS, dc_cmos_interrupting(&m->pc.cmos));
}

static uint64_t tick_after(const dc_pc *pc, unsigned counter, uint64_t ticks) {
    return ticks == DC_NEVER ? DC_NEVER : pc->ticks[counter] + ticks;
}

/* Timer 0 matters only while its request coming or going would reach the CPU. */
static dc_clock next_timer_event(const dc_machine *m) {
    const dc_pc *pc = &m->pc;
    uint64_t tick = DC_NEVER;
    if (pc->port_61 & B_SPEAKER) {
        const uint64_t ticks = dc_speaker_ticks_to_change(&pc->counters[SPEAKER_COUNTER]);
        tick = tick_after(pc, SPEAKER_COUNTER, ticks);
    }
    if (dc_pics_would_notice(&pc->pics, IRQ_TIMER)) {
        const bool requesting = pc->pics.master.requests & 1U << IRQ_TIMER;
        const uint64_t ticks = dc_counter_ticks_to(&pc->counters[TICK_COUNTER], !requesting);
        tick = dc_min(tick, tick_after(pc, TICK_COUNTER, ticks));
    }
    return tick == DC_NEVER ? DC_NEVER : dc_ratio_apply(&pc->clocks_a_tick, tick, true);
}

static dc_clock next_cmos_event(const dc_machine *m) {
    const dc_speed speed = m->board.speed;
    const uint64_t tick = dc_cmos_next_tick(&m->pc.cmos);
    return tick == DC_NEVER ? DC_NEVER : dc_scale_up(tick, speed.numerator, cmos_ticks(speed));
}

/* Reports what a change has done to the sound and the interrupt line, and plans the next event.
 * Timer 0 must be up to the present. */
static void settle(dc_machine *m) {
    dc_pc *pc = &m->pc;
    dc_speaker_update(m, &pc->speaker, &pc->counters[SPEAKER_COUNTER], pc->port_61 & B_SPEAKER);

    const dc_clock next =
        dc_min(dc_min(next_timer_event(m), next_cmos_event(m)), dc_kbc_next_event(&pc->kbc));
    const bool pending = dc_pics_pending(&pc->pics);
    if (next < m->deadline || (pending && !m->interrupt)) {
        dc_reschedule(m);
    }
    pc->next_event = next;
    m->interrupt = pending;
}

static void catch_up(dc_machine *m) {
    run_counters(m, ALL_COUNTERS);
    run_keyboard(m, m->cpu.clock);
    run_cmos(m);
    settle(m);
}

void dc_pc_advance(dc_machine *m) {
    if (m->cpu.clock < m->pc.next_event) {
        return;
    }
    run_counters(m, 1U << TICK_COUNTER | (m->pc.port_61 & B_SPEAKER ? 1U << SPEAKER_COUNTER : 0));
    run_keyboard(m, m->cpu.clock);
    if (dc_cmos_next_tick(&m->pc.cmos) != DC_NEVER) {
        run_cmos(m);
    }
    settle(m);
}

dc_clock dc_pc_next_event(const dc_machine *m) {
    return m->pc.next_event;
}

/* ---- Ports ---- */

static bool has_device(uint16_t port) {
    switch (port) {
    case PORT_MASTER:
    case PORT_MASTER_MASK:
    case PORT_TIMER_0:
    case PORT_TIMER_1:
    case PORT_TIMER_2:
    case PORT_TIMER_COMMAND:
    case PORT_KEYBOARD_DATA:
    case PORT_SYSTEM_B:
    case PORT_KEYBOARD_COMMAND:
    case PORT_CMOS_INDEX:
    case PORT_CMOS_DATA:
    case PORT_SYSTEM_A:
    case PORT_SLAVE:
    case PORT_SLAVE_MASK:
    case PORT_X87_CLEAR:
    case PORT_X87_RESET: return true;
    default: return false;
    }
}

/* The ports whose reading can move an interrupt line. */
static uint8_t read_interrupting_port(dc_machine *m, uint16_t port) {
    dc_pc *pc = &m->pc;
    uint8_t value;
    run_counters(m, 1U << TICK_COUNTER);
    if (port == PORT_KEYBOARD_DATA) {
        value = dc_kbc_read_data(&pc->kbc, m->board.speed, m->cpu.clock);
        dc_pics_set_line(&pc->pics, IRQ_KEYBOARD, pc->kbc.irq);
    } else if (port == PORT_CMOS_DATA) {
        run_cmos(m);
        value = dc_cmos_read(&pc->cmos, m->board.time_frozen);
        dc_pics_set_line(&pc->pics, IRQ_CMOS, dc_cmos_interrupting(&pc->cmos));
    } else if (dc_pics_read_serves(&pc->pics, port)) {
        value = dc_pics_read(&pc->pics, port);
    } else {
        return dc_pics_read(&pc->pics, port); /* which leaves nothing to settle */
    }
    settle(m);
    return value;
}

uint8_t dc_pc_in(dc_machine *m, uint16_t port) {
    dc_pc *pc = &m->pc;
    dc_pc_advance(m);
    switch (port) {
    case PORT_TIMER_0:
    case PORT_TIMER_1:
    case PORT_TIMER_2:
        if (!pc->counters[port - PORT_TIMER_0].count_latched) {
            run_counters(m, 1U << (port - PORT_TIMER_0));
        }
        return dc_counter_read(&pc->counters[port - PORT_TIMER_0]);
    case PORT_SYSTEM_B:
        run_counters(m, 1U << REFRESH_COUNTER | 1U << SPEAKER_COUNTER);
        return pc->port_61 | (pc->counters[SPEAKER_COUNTER].out ? B_TIMER_OUT : 0);
    case PORT_KEYBOARD_COMMAND: return dc_kbc_status(&pc->kbc);
    case PORT_SYSTEM_A: return m->board.a20 ? DC_LINE_A20 : 0;
    case PORT_KEYBOARD_DATA:
        return dc_pc_port_is_steady(m, port) ? pc->kbc.output : read_interrupting_port(m, port);
    case PORT_MASTER:
    case PORT_MASTER_MASK:
    case PORT_SLAVE:
    case PORT_SLAVE_MASK:
    case PORT_CMOS_DATA: return read_interrupting_port(m, port);
    default: return DC_FLOATING_BUS;
    }
}

/* Port 92h and the 8042 move one and the same A20 gate. A reset ends the run, like a reboot. */
static void drive_lines(dc_machine *m, bool a20, bool reset) {
    m->pc.kbc.lines = (m->pc.kbc.lines & ~DC_LINE_A20) | (a20 ? DC_LINE_A20 : 0);
    if (a20 != m->board.a20) {
        dc_bus_set_a20(m, a20);
    }
    if (reset) {
        dc_exit(m, 0);
    }
}

static void write_keyboard_controller(dc_machine *m, uint16_t port, uint8_t value) {
    dc_kbc *kbc = &m->pc.kbc;
    if (port == PORT_KEYBOARD_DATA) {
        dc_kbc_write_data(kbc, m->board.speed, m->cpu.clock, value);
    } else {
        dc_kbc_write_command(kbc, m->board.speed, m->cpu.clock, value);
    }
    dc_pics_set_line(&m->pc.pics, IRQ_KEYBOARD, kbc->irq);
    drive_lines(m, kbc->lines & DC_LINE_A20, !(kbc->lines & DC_LINE_RESET));
}

/* The counters, a bit for each, that a write acts on. */
static unsigned counters_written(uint16_t port, uint8_t value) {
    switch (port) {
    case PORT_TIMER_0:
    case PORT_TIMER_1:
    case PORT_TIMER_2: return 1U << (port - PORT_TIMER_0);
    case PORT_TIMER_COMMAND: return dc_pit_addressed(value);
    case PORT_SYSTEM_B: return 1U << SPEAKER_COUNTER;
    default: return 0;
    }
}

static void write_port(dc_machine *m, uint16_t port, uint8_t value) {
    dc_pc *pc = &m->pc;
    switch (port) {
    case PORT_TIMER_0:
    case PORT_TIMER_1:
    case PORT_TIMER_2: dc_counter_write(&pc->counters[port - PORT_TIMER_0], value); break;
    case PORT_TIMER_COMMAND: dc_pit_command(pc->counters, value); break;
    case PORT_KEYBOARD_DATA:
    case PORT_KEYBOARD_COMMAND: write_keyboard_controller(m, port, value); break;
    case PORT_SYSTEM_B:
        pc->port_61 = (pc->port_61 & B_REFRESH) | (value & B_WRITABLE);
        dc_counter_set_gate(&pc->counters[SPEAKER_COUNTER], value & B_GATE);
        break;
    case PORT_CMOS_INDEX: pc->cmos.index = value % DC_CMOS_SIZE; break;
    case PORT_CMOS_DATA:
        run_cmos(m);
        dc_cmos_write(&pc->cmos, value);
        dc_pics_set_line(&pc->pics, IRQ_CMOS, dc_cmos_interrupting(&pc->cmos));
        break;
    case PORT_SYSTEM_A: drive_lines(m, value & DC_LINE_A20, value & DC_LINE_RESET); break;
    case PORT_X87_CLEAR:
    case PORT_X87_RESET:
        dc_pics_set_line(&pc->pics, DC_IRQ_X87, false);
        if (port == PORT_X87_RESET) {
            dc_x87_reset(m);
        }
        break;
    default: dc_pics_write(&pc->pics, port, value);
    }
}

bool dc_pc_port_is_steady(const dc_machine *m, uint16_t port) {
    const dc_pc *pc = &m->pc;
    switch (port) {
    case PORT_MASTER_MASK:
    case PORT_SLAVE_MASK: return !dc_pics_read_serves(&pc->pics, port);
    case PORT_KEYBOARD_DATA: return !pc->kbc.full && !pc->kbc.irq;
    case PORT_TIMER_COMMAND:
    case PORT_KEYBOARD_COMMAND:
    case PORT_CMOS_INDEX:
    case PORT_SYSTEM_A: return true;
    default: return !has_device(port);
    }
}

void dc_pc_out(dc_machine *m, uint16_t port, uint8_t value) {
    dc_pc *pc = &m->pc;
    dc_pc_advance(m);
    if (port == PORT_TIMER_COMMAND && dc_pit_only_latches(value)) {
        run_counters(m, dc_pit_addressed(value));
        dc_pit_command(pc->counters, value);
    } else if (port == PORT_MASTER && dc_pics_only_selects(value)) {
        dc_pics_write(&pc->pics, port, value);
    } else if (has_device(port)) {
        run_counters(m, 1U << TICK_COUNTER | counters_written(port, value));
        write_port(m, port, value);
        dc_pics_set_line(&pc->pics, IRQ_TIMER, pc->counters[TICK_COUNTER].out);
        settle(m);
    }
}

/* ---- Interrupts and keys ---- */

void dc_pc_set_irq(dc_machine *m, unsigned irq, bool level) {
    const dc_pics before = m->pc.pics;
    dc_pics_set_line(&m->pc.pics, irq, level);
    if (m->pc.pics.master.lines != before.master.lines) {
        run_counters(m, 1U << TICK_COUNTER);
        settle(m);
    }
}

bool dc_pc_interrupt_pending(const dc_machine *m) {
    return dc_pics_pending(&m->pc.pics);
}

uint8_t dc_pc_acknowledge(dc_machine *m) {
    dc_pc_advance(m);
    run_counters(m, 1U << TICK_COUNTER);
    const uint8_t vector = dc_pics_acknowledge(&m->pc.pics);
    settle(m);
    return vector;
}

void dc_pc_key(dc_machine *m, dc_clock clock, uint16_t key, bool down) {
    run_keyboard(m, clock);
    dc_kbc_key(&m->pc.kbc, m->board.speed, clock, key, down);
    catch_up(m);
}

bool dc_pc_keyboard_idle(const dc_machine *m) {
    const dc_pic *pic = &m->pc.pics.master;
    return dc_kbc_next_event(&m->pc.kbc) == DC_NEVER &&
           !(pic->requests & ~pic->mask & 1U << IRQ_KEYBOARD);
}

/* ---- The date and the time of day ---- */

dc_date dc_pc_date(dc_machine *m) {
    catch_up(m);
    return dc_cmos_date(&m->pc.cmos, m->board.time_frozen);
}

bool dc_pc_set_date(dc_machine *m, dc_date date) {
    catch_up(m);
    return dc_cmos_set_date(&m->pc.cmos, date);
}

dc_time_of_day dc_pc_time_of_day(const dc_machine *m) {
    const uint64_t count = dc_get_little(m->memory + TICK_COUNT_ADDRESS, 4);
    const uint64_t ticks = m->board.time_frozen ? TICKS_A_DAY / 2 : count % TICKS_A_DAY;
    const uint64_t hundredths = dc_scale_down(ticks, HUNDREDTHS_A_DAY, TICKS_A_DAY);
    return (dc_time_of_day){.hour = hundredths / 360000,
                            .minute = hundredths / 6000 % 60,
                            .second = hundredths / 100 % 60,
                            .hundredths = hundredths % 100};
}

bool dc_pc_set_time_of_day(dc_machine *m, dc_time_of_day time) {
    if (time.hour > 23 || time.minute > 59 || time.second > 59 || time.hundredths > 99) {
        return false;
    }
    const unsigned hundredths =
        ((time.hour * 60U + time.minute) * 60 + time.second) * 100 + time.hundredths;
    const uint64_t ticks = dc_scale_up(hundredths, TICKS_A_DAY, HUNDREDTHS_A_DAY);
    dc_bus_write(m, TICK_COUNT_ADDRESS, 4, ticks < TICKS_A_DAY ? ticks : TICKS_A_DAY - 1);
    catch_up(m);
    dc_cmos_set_time(&m->pc.cmos, time.hour, time.minute, time.second);
    return true;
}

/* ---- Power and states ---- */

void dc_pc_reset(dc_machine *m) {
    dc_pc *pc = &m->pc;
    *pc = (dc_pc){0};
    follow_speed(m);
    for (unsigned i = 0; i < DC_PIT_COUNTERS; i++) {
        dc_counter_reset(&pc->counters[i], i != SPEAKER_COUNTER);
    }
    dc_pics_reset(&pc->pics);
    dc_pics_set_line(&pc->pics, IRQ_TIMER, pc->counters[TICK_COUNTER].out);
    dc_kbc_reset(&pc->kbc);
    dc_cmos_reset(&pc->cmos);
    m->interrupt = false;
}

void dc_pc_restart_time(dc_machine *m) {
    dc_pc *pc = &m->pc;
    pc->port_61 &= B_WRITABLE;
    for (unsigned i = 0; i < DC_PIT_COUNTERS; i++) {
        dc_counter_restart(&pc->counters[i]);
        pc->ticks[i] = 0;
    }
    dc_kbc_reset(&pc->kbc);
    dc_cmos_reset(&pc->cmos);
    dc_pics_set_line(&pc->pics, IRQ_TIMER, pc->counters[TICK_COUNTER].out);
    dc_pics_set_line(&pc->pics, IRQ_KEYBOARD, false);
    dc_pics_forget(&pc->pics);
    dc_pc_set_time_of_day(m, (dc_time_of_day){.hour = 12});
}

void dc_pc_transfer(dc_machine *m, dc_stream *stream) {
    dc_pc *pc = &m->pc;
    if (!dc_stream_loading(stream)) {
        /* The saved bytes must not show when the lazy devices were last touched. */
        catch_up(m);
    }
    DC_FIELD(stream, pc->ticks[0]);
    for (unsigned i = 0; i < DC_PIT_COUNTERS; i++) {
        pc->ticks[i] = pc->ticks[0];
        dc_counter_transfer(&pc->counters[i], stream);
    }
    dc_pics_transfer(&pc->pics, stream);
    dc_kbc_transfer(&pc->kbc, stream);
    dc_cmos_transfer(&pc->cmos, stream);
    DC_FIELD(stream, pc->speaker.period);
    dc_stream_bool(stream, &pc->speaker.level);
    DC_FIELD(stream, pc->port_61);
    if (dc_stream_loading(stream) && stream->problem == NULL) {
        follow_speed(m);
        pc->next_event = 0;
        m->interrupt = dc_pics_pending(&pc->pics);
    }
}
