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
enum { IRQ_TIMER = 0, IRQ_KEYBOARD = 1, IRQ_CMOS = 8, IRQ_X87 = 13 };
enum { TICK_COUNTER, REFRESH_COUNTER, SPEAKER_COUNTER };
enum { FLOATING_BUS = 0xFF };

/* The BIOS's count of timer interrupts since midnight. */
enum { TICK_COUNT_ADDRESS = 0x46C, TICKS_A_DAY = 0x1800B0, HUNDREDTHS_A_DAY = 8640000 };

/* A crystal's rate as ticks in so many CPU clocks. */
typedef struct rate {
    uint64_t ticks;
    uint64_t clocks;
} rate;

static rate rate_of(const dc_machine *m, uint64_t hertz_numerator, uint64_t hertz_denominator) {
    return (rate){hertz_numerator * m->board.speed.denominator,
                  hertz_denominator * m->board.speed.numerator};
}

static rate timer_rate(const dc_machine *m) {
    return rate_of(m, DC_PIT_HZ_NUMERATOR, DC_PIT_HZ_DENOMINATOR);
}

static uint64_t tick_now(const dc_machine *m, rate crystal) {
    return dc_scale_down(m->cpu.clock, crystal.ticks, crystal.clocks);
}

static dc_clock clock_of(uint64_t tick, rate crystal) {
    return tick == DC_NEVER ? DC_NEVER : dc_scale_up(tick, crystal.clocks, crystal.ticks);
}

/* ---- Catching up ---- */

static void run_timer(dc_machine *m) {
    dc_pc *pc = &m->pc;
    const uint64_t now = tick_now(m, timer_rate(m));
    const uint64_t ticks = now > pc->tick ? now - pc->tick : 0;
    pc->tick = now;
    if (dc_counter_run(&pc->counters[TICK_COUNTER], ticks) != 0) {
        dc_pics_set_line(&pc->pics, IRQ_TIMER, false);
    }
    dc_pics_set_line(&pc->pics, IRQ_TIMER, pc->counters[TICK_COUNTER].out);
    if (dc_counter_run(&pc->counters[REFRESH_COUNTER], ticks) % 2 != 0) {
        pc->port_61 ^= B_REFRESH;
    }
    dc_counter_run(&pc->counters[SPEAKER_COUNTER], ticks);
}

static void run_keyboard(dc_machine *m, dc_clock until) {
    dc_pc *pc = &m->pc;
    while (dc_kbc_next_event(&pc->kbc) <= until && dc_kbc_next_event(&pc->kbc) != DC_NEVER) {
        dc_kbc_step(&pc->kbc, m->board.speed, until);
        dc_pics_set_line(&pc->pics, IRQ_KEYBOARD, pc->kbc.irq);
    }
}

static void run_cmos(dc_machine *m) {
    dc_cmos_run_to(&m->pc.cmos, tick_now(m, rate_of(m, DC_CMOS_HZ, 1)));
    dc_pics_set_line(&m->pc.pics, IRQ_CMOS, dc_cmos_interrupting(&m->pc.cmos));
}

/* Timer 0 matters only while its request coming or going would reach the CPU. */
static dc_clock next_timer_event(const dc_machine *m) {
    const dc_pc *pc = &m->pc;
    uint64_t ticks =
        dc_speaker_ticks_to_change(&pc->counters[SPEAKER_COUNTER], pc->port_61 & B_SPEAKER);
    if (dc_pics_would_notice(&pc->pics, IRQ_TIMER)) {
        const bool requesting = pc->pics.master.requests & 1U << IRQ_TIMER;
        ticks = dc_earlier(ticks, dc_counter_ticks_to(&pc->counters[TICK_COUNTER], !requesting));
    }
    return ticks == DC_NEVER ? DC_NEVER : clock_of(pc->tick + ticks, timer_rate(m));
}

/* Carries the devices' outputs along their wires, and plans the next event. */
static void settle(dc_machine *m) {
    dc_pc *pc = &m->pc;
    dc_pics_set_line(&pc->pics, IRQ_TIMER, pc->counters[TICK_COUNTER].out);
    dc_pics_set_line(&pc->pics, IRQ_KEYBOARD, pc->kbc.irq);
    dc_pics_set_line(&pc->pics, IRQ_CMOS, dc_cmos_interrupting(&pc->cmos));
    dc_speaker_update(m, &pc->speaker, &pc->counters[SPEAKER_COUNTER], pc->port_61 & B_SPEAKER);

    const dc_clock cmos_event = clock_of(dc_cmos_next_tick(&pc->cmos), rate_of(m, DC_CMOS_HZ, 1));
    const dc_clock next =
        dc_earlier(dc_earlier(next_timer_event(m), cmos_event), dc_kbc_next_event(&pc->kbc));
    const bool pending = dc_pics_pending(&pc->pics);
    if (next < m->deadline || (pending && !m->interrupt)) {
        dc_reschedule(m);
    }
    pc->next_event = next;
    m->interrupt = pending;
}

static void catch_up(dc_machine *m) {
    run_timer(m);
    run_keyboard(m, m->cpu.clock);
    run_cmos(m);
}

void dc_pc_advance(dc_machine *m) {
    if (m->cpu.clock >= m->pc.next_event) {
        catch_up(m);
        settle(m);
    }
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

static uint8_t read_port(dc_machine *m, uint16_t port) {
    dc_pc *pc = &m->pc;
    switch (port) {
    case PORT_MASTER:
    case PORT_MASTER_MASK:
    case PORT_SLAVE:
    case PORT_SLAVE_MASK: return dc_pics_read(&pc->pics, port);
    case PORT_TIMER_0:
    case PORT_TIMER_1:
    case PORT_TIMER_2: return dc_counter_read(&pc->counters[port - PORT_TIMER_0]);
    case PORT_KEYBOARD_DATA: return dc_kbc_read_data(&pc->kbc, m->board.speed, m->cpu.clock);
    case PORT_SYSTEM_B: return pc->port_61 | (pc->counters[SPEAKER_COUNTER].out ? B_TIMER_OUT : 0);
    case PORT_KEYBOARD_COMMAND: return dc_kbc_status(&pc->kbc);
    case PORT_CMOS_DATA: return dc_cmos_read(&pc->cmos, m->board.time_frozen);
    case PORT_SYSTEM_A: return m->board.a20 ? DC_LINE_A20 : 0;
    default: return FLOATING_BUS;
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
    drive_lines(m, kbc->lines & DC_LINE_A20, !(kbc->lines & DC_LINE_RESET));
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
    case PORT_CMOS_DATA: dc_cmos_write(&pc->cmos, value); break;
    case PORT_SYSTEM_A: drive_lines(m, value & DC_LINE_A20, value & DC_LINE_RESET); break;
    case PORT_X87_CLEAR:
    case PORT_X87_RESET:
        dc_pics_set_line(&pc->pics, IRQ_X87, false);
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
    case PORT_MASTER_MASK: return !pc->pics.master.polled;
    case PORT_SLAVE_MASK: return !pc->pics.slave.polled;
    case PORT_KEYBOARD_DATA: return !pc->kbc.full && !pc->kbc.irq;
    case PORT_TIMER_COMMAND:
    case PORT_KEYBOARD_COMMAND:
    case PORT_CMOS_INDEX:
    case PORT_SYSTEM_A: return true;
    default: return !has_device(port);
    }
}

uint8_t dc_pc_in(dc_machine *m, uint16_t port) {
    dc_pc_advance(m);
    if (dc_pc_port_is_steady(m, port)) {
        return read_port(m, port);
    }
    catch_up(m);
    const uint8_t value = read_port(m, port);
    settle(m);
    return value;
}

void dc_pc_out(dc_machine *m, uint16_t port, uint8_t value) {
    if (has_device(port)) {
        dc_pc_advance(m);
        catch_up(m);
        write_port(m, port, value);
        settle(m);
    }
}

/* ---- Interrupts and keys ---- */

void dc_pc_set_irq(dc_machine *m, unsigned irq, bool level) {
    const dc_pics before = m->pc.pics;
    dc_pics_set_line(&m->pc.pics, irq, level);
    if (m->pc.pics.master.lines != before.master.lines) {
        run_timer(m);
        settle(m);
    }
}

bool dc_pc_interrupt_pending(const dc_machine *m) {
    return dc_pics_pending(&m->pc.pics);
}

uint8_t dc_pc_acknowledge(dc_machine *m) {
    catch_up(m);
    const uint8_t vector = dc_pics_acknowledge(&m->pc.pics);
    settle(m);
    return vector;
}

void dc_pc_key(dc_machine *m, dc_clock clock, uint16_t key, bool down) {
    run_keyboard(m, clock);
    dc_kbc_key(&m->pc.kbc, m->board.speed, clock, key, down);
    catch_up(m);
    settle(m);
}

bool dc_pc_keyboard_idle(const dc_machine *m) {
    const dc_pic *pic = &m->pc.pics.master;
    return dc_kbc_next_event(&m->pc.kbc) == DC_NEVER &&
           !(pic->requests & ~pic->mask & 1U << IRQ_KEYBOARD);
}

/* ---- The date and the time of day ---- */

dc_date dc_pc_date(dc_machine *m) {
    catch_up(m);
    settle(m);
    return dc_cmos_date(&m->pc.cmos, m->board.time_frozen);
}

bool dc_pc_set_date(dc_machine *m, dc_date date) {
    catch_up(m);
    settle(m);
    return dc_cmos_set_date(&m->pc.cmos, date);
}

dc_time_of_day dc_pc_time_of_day(const dc_machine *m) {
    uint32_t ticks = 0;
    for (unsigned i = 0; i < sizeof ticks; i++) {
        ticks |= (uint32_t)dc_bus_peek(m, TICK_COUNT_ADDRESS + i) << 8 * i;
    }
    ticks = m->board.time_frozen ? TICKS_A_DAY / 2 : ticks % TICKS_A_DAY;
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
    settle(m);
    dc_cmos_set_time(&m->pc.cmos, time.hour, time.minute, time.second);
    return true;
}

/* ---- Power and states ---- */

void dc_pc_reset(dc_machine *m) {
    dc_pc *pc = &m->pc;
    *pc = (dc_pc){0};
    for (unsigned i = 0; i < DC_PIT_COUNTERS; i++) {
        dc_counter_reset(&pc->counters[i], i != SPEAKER_COUNTER);
    }
    dc_pics_reset(&pc->pics);
    dc_kbc_reset(&pc->kbc);
    dc_cmos_reset(&pc->cmos);
    m->interrupt = false;
}

void dc_pc_restart_time(dc_machine *m) {
    dc_pc *pc = &m->pc;
    pc->tick = 0;
    pc->port_61 &= B_WRITABLE;
    for (unsigned i = 0; i < DC_PIT_COUNTERS; i++) {
        dc_counter_restart(&pc->counters[i]);
    }
    dc_kbc_reset(&pc->kbc);
    dc_cmos_reset(&pc->cmos);
    settle(m);
    dc_pics_forget(&pc->pics);
    dc_pc_set_time_of_day(m, (dc_time_of_day){.hour = 12});
}

void dc_pc_transfer(dc_machine *m, dc_stream *stream) {
    dc_pc *pc = &m->pc;
    if (!dc_stream_loading(stream)) {
        /* The saved bytes must not show when the lazy devices were last touched. */
        catch_up(m);
        settle(m);
    }
    DC_FIELD(stream, pc->tick);
    for (unsigned i = 0; i < DC_PIT_COUNTERS; i++) {
        dc_counter_transfer(&pc->counters[i], stream);
    }
    dc_pics_transfer(&pc->pics, stream);
    dc_kbc_transfer(&pc->kbc, stream);
    dc_cmos_transfer(&pc->cmos, stream);
    DC_FIELD(stream, pc->speaker.period);
    dc_stream_bool(stream, &pc->speaker.level);
    DC_FIELD(stream, pc->port_61);
    if (dc_stream_loading(stream)) {
        pc->next_event = 0;
        m->interrupt = dc_pics_pending(&pc->pics);
    }
}
