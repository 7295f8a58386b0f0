/* The memory map and the port map. There is no upper memory: what the ROMs leave empty reads 0. */
#include "machine/bus.h"

#include <string.h>

#include "machine/machine.h"

enum { LOG_PORT = 0xE9 };

/* One cycle of each card, in nanoseconds, and how many bytes it carries. */
static const struct {
    unsigned width;
    unsigned read;
    unsigned write;
} cards[] = {
    [DC_BUS_ISA8] = {1, 960, 960},
    [DC_BUS_ISA16] = {2, 600, 360},
    [DC_BUS_VLB] = {4, 300, 120},
};

enum { PORT_NANOSECONDS = 1000 };

static unsigned nearest_clocks(dc_speed speed, unsigned nanoseconds) {
    const uint64_t second = DC_NANOSECONDS * speed.denominator;
    return (unsigned)(((uint64_t)speed.numerator * nanoseconds + second / 2) / second);
}

dc_waits dc_waits_for(dc_bus bus, dc_speed speed) {
    dc_waits waits = {.port = (uint16_t)nearest_clocks(speed, PORT_NANOSECONDS)};
    const unsigned width = cards[bus].width;
    /* Never 0, so that a count of wait states also shows that the bus was used. */
    const unsigned read = nearest_clocks(speed, cards[bus].read);
    const unsigned write = nearest_clocks(speed, cards[bus].write);
    for (unsigned size = 1; size <= 4; size *= 2) {
        for (unsigned start = 0; start < 4; start++) {
            const unsigned cycles = (start + size - 1) / width - start / width + 1;
            waits.video_read[size][start] = (uint16_t)(cycles * (read > 0 ? read : 1));
            waits.video_write[size][start] = (uint16_t)(cycles * (write > 0 ? write : 1));
        }
    }
    return waits;
}

static uint32_t physical(const dc_machine *m, uint32_t address) {
    return m->board.a20 ? address : address & ~(uint32_t)DC_ONE_MEGABYTE;
}

static bool is_rom(const dc_machine *m, uint32_t address) {
    return address >= DC_ROM_START && address < DC_ONE_MEGABYTE && !m->bare;
}

uint8_t dc_bus_peek(const dc_machine *m, uint32_t address) {
    address = physical(m, address);
    if (dc_is_video(m, address)) {
        return dc_vga_peek(&m->vga, address);
    }
    return address < DC_MEMORY_SIZE ? m->memory[address] : DC_FLOATING_BUS;
}

static inline void report_byte(dc_machine *m, dc_event_kind kind, uint32_t address, uint8_t value) {
    DC_EMIT(m, kind, .address = address, .value = value, .size = 1);
}

static uint8_t read_byte(dc_machine *m, uint32_t address) {
    address = physical(m, address);
    if (!dc_is_video(m, address)) {
        return dc_bus_peek(m, address);
    }
    const uint8_t value = dc_vga_read(&m->vga, m->cpu.clock, address);
    report_byte(m, DC_EVENT_VIDEO_READ, address, value);
    return value;
}

uint32_t dc_bus_read(dc_machine *m, uint32_t address, unsigned size) {
    uint32_t value = 0;
    for (unsigned i = 0; i < size; i++) {
        value |= (uint32_t)read_byte(m, address + i) << 8 * i;
    }
    const uint32_t start = physical(m, address);
    if (!dc_is_video(m, start)) {
        DC_EMIT(m, DC_EVENT_MEMORY_READ, .address = start, .value = value, .size = (uint8_t)size);
    }
    return value;
}

void dc_bus_poke(dc_machine *m, uint32_t address, uint8_t value) {
    address = physical(m, address);
    if (dc_is_video(m, address)) {
        dc_vga_write(&m->vga, m->cpu.clock, address, value);
    } else if (address < DC_MEMORY_SIZE && !is_rom(m, address) && m->memory[address] != value) {
        if (m->code_map[address] != 0) {
            dc_cpu_code_changed(m, address);
        }
        m->memory[address] = value;
    }
}

static uint32_t copy_source(const dc_machine *m, unsigned skipped) {
    const uint32_t source = m->context.copy_source;
    return source == DC_NO_SOURCE ? source : physical(m, source + skipped);
}

/* Listeners hear of each byte of video memory, all at one clock and so at one place of the beam. */
static void write_watched_video(dc_machine *m, uint32_t address, unsigned size, uint32_t value) {
    dc_event event = {.kind = DC_EVENT_VIDEO_WRITE, .size = 1};
    dc_stamp_event(m, &event);
    for (unsigned i = 0; i < size; i++, value >>= 8) {
        event.address = physical(m, address + i);
        event.value = (uint8_t)value;
        event.source = copy_source(m, i);
        if (dc_is_video(m, event.address)) {
            dc_deliver(m, &event);
            dc_vga_write(&m->vga, event.clock, event.address, (uint8_t)value);
        } else {
            dc_bus_poke(m, event.address, (uint8_t)value);
        }
    }
}

void dc_bus_write(dc_machine *m, uint32_t address, unsigned size, uint32_t value) {
    const bool begins_in_video = dc_is_video(m, physical(m, address));
    if (!begins_in_video) {
        DC_EMIT(m, DC_EVENT_MEMORY_WRITE, .address = physical(m, address),
                .value = value & UINT32_MAX >> (32 - 8 * size), .source = copy_source(m, 0),
                .size = (uint8_t)size);
    }
    if (dc_heard(m, DC_EVENT_VIDEO_WRITE) &&
        (begins_in_video || dc_is_video(m, physical(m, address + size - 1)))) {
        write_watched_video(m, address, size, value);
        return;
    }
    for (unsigned i = 0; i < size; i++) {
        dc_bus_poke(m, address + i, (uint8_t)(value >> 8 * i));
    }
}

void dc_bus_read_block(dc_machine *m, uint32_t address, void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)bytes)[i] = (uint8_t)dc_bus_read(m, address + (uint32_t)i, 1);
    }
}

void dc_bus_write_block(dc_machine *m, uint32_t address, const void *bytes, size_t size) {
    if (address < DC_VIDEO_START && size <= DC_VIDEO_START - address &&
        !dc_heard(m, DC_EVENT_MEMORY_WRITE) && memchr(m->code_map + address, 1, size) == NULL) {
        memmove(m->memory + address, bytes, size);
        return;
    }
    for (size_t i = 0; i < size; i++) {
        dc_bus_write(m, address + (uint32_t)i, 1, ((const uint8_t *)bytes)[i]);
    }
}

uint8_t dc_bus_in(dc_machine *m, uint16_t port) {
    const uint8_t value = m->bare                ? DC_FLOATING_BUS
                          : dc_is_vga_port(port) ? dc_vga_in(&m->vga, m->cpu.clock, port)
                          : port == LOG_PORT     ? LOG_PORT /* how programs detect the log */
                                                 : dc_pc_in(m, port);
    report_byte(m, DC_EVENT_PORT_READ, port, value);
    return value;
}

void dc_bus_out(dc_machine *m, uint16_t port, uint8_t value) {
    report_byte(m, DC_EVENT_PORT_WRITE, port, value);
    if (m->bare) {
        return;
    }
    if (dc_is_vga_port(port)) {
        dc_write_vga_port(m, port, value);
    } else if (port == LOG_PORT) {
        DC_EMIT(m, DC_EVENT_OUTPUT, .address = DC_OUTPUT_LOG, .value = value);
    } else {
        dc_pc_out(m, port, value);
    }
}

void dc_bus_set_a20(dc_machine *m, bool enabled) {
    m->board.a20 = enabled; /* nothing above 1 MiB is cached, so nothing goes stale */
}
