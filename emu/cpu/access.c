/* The CPU's side of the bus: segments, the limit at offset FFFFh, and wait states. An access takes
 * effect when the instruction's own clocks have passed, and its wait states follow. */
#include "cpu/idle.h"
#include "cpu/meanings.h"
#include "cpu/operand.h"

enum { SEGMENT_SIZE = 0x10000 };

static uint32_t reach(uint32_t base, uint32_t end) {
    return base >= end ? 0 : end - base < SEGMENT_SIZE ? end - base : SEGMENT_SIZE;
}

void dc_cpu_set_segment(dc_machine *m, unsigned segment, uint16_t value) {
    const uint32_t base = dc_linear(value, 0);
    const uint32_t writable = reach(base, m->bare ? DC_MEMORY_SIZE : DC_VIDEO_START);
    const uint32_t readable =
        base >= DC_ROM_START && !m->bare ? reach(base, DC_ONE_MEGABYTE) : writable;
    m->cpu.segment[segment] = value;
    m->context.view[segment] =
        (dc_segment_view){.base = base,
                          .readable = dc_heard(m, DC_EVENT_MEMORY_READ) ? 0 : readable,
                          .writable = dc_heard(m, DC_EVENT_MEMORY_WRITE) ? 0 : writable};
}

void dc_overrun(dc_machine *m, unsigned segment, uint32_t offset, unsigned size) {
    if (dc_heard(m, DC_EVENT_SEGMENT_WRAP)) {
        dc_emit(
            m, (dc_event){.kind = DC_EVENT_SEGMENT_WRAP, .address = offset, .size = (uint8_t)size});
    }
    if (m->board.strict) {
        dc_fault(m, segment == DC_SS ? DC_STACK_FAULT : DC_GENERAL_FAULT);
    }
    if (!m->board.wrap_noticed) {
        m->board.wrap_noticed = true;
        dc_notice(m,
                  "the instruction at %04X:%04X reached past offset FFFFh, and wrapped; a real 386 "
                  "faults there, as --strict does",
                  m->context.cs, m->context.ip);
    }
}

DC_INLINE void wait_for_bus(dc_machine *m, unsigned clocks) {
    m->cpu.clock += clocks;
    m->cpu.bus_waits += clocks;
}

static uint32_t read_linear(dc_machine *m, uint32_t address, unsigned size) {
    const uint32_t value = dc_bus_read(m, address, size);
    if (dc_is_video(m, address) || dc_is_video(m, address + size - 1)) {
        wait_for_bus(m, m->waits.video_read[size][address & 3]);
    }
    return value;
}

static void write_linear(dc_machine *m, uint32_t address, unsigned size, uint32_t value) {
    if (m->context.idle.looking) {
        dc_idle_note_write(m, address, size);
    }
    dc_bus_write(m, address, size, value);
    if (dc_is_video(m, address) || dc_is_video(m, address + size - 1)) {
        wait_for_bus(m, m->waits.video_write[size][address & 3]);
    }
}

/* Checks the limit, and tells whether the access's bytes are split by the wrap to offset 0. */
static bool splits(dc_machine *m, unsigned segment, uint32_t offset, unsigned size) {
    if (offset <= SEGMENT_SIZE - size) {
        return false;
    }
    dc_overrun(m, segment, offset, size);
    return (uint16_t)offset > SEGMENT_SIZE - size;
}

static uint32_t wrapped(const dc_machine *m, unsigned segment, uint32_t offset) {
    return (uint32_t)dc_address(m, segment, (uint16_t)offset);
}

uint32_t dc_cpu_read(dc_machine *m, unsigned segment, uint32_t offset, unsigned size) {
    if (dc_plain_to_read(m, segment, offset, size)) {
        return dc_read(m, true, segment, offset, size);
    }
    if (!splits(m, segment, offset, size)) {
        return read_linear(m, wrapped(m, segment, offset), size);
    }
    uint32_t value = 0;
    for (unsigned i = 0; i < size; i++) {
        value |= read_linear(m, wrapped(m, segment, offset + i), 1) << 8 * i;
    }
    return value;
}

void dc_cpu_write(dc_machine *m, unsigned segment, uint32_t offset, unsigned size, uint32_t value) {
    if (dc_plain_to_write(m, segment, offset, size) && !m->context.idle.looking) {
        dc_write(m, true, segment, offset, size, value);
    } else if (!splits(m, segment, offset, size)) {
        write_linear(m, wrapped(m, segment, offset), size, value);
    } else {
        for (unsigned i = 0; i < size; i++) {
            write_linear(m, wrapped(m, segment, offset + i), 1, value >> 8 * i);
        }
    }
}

uint32_t dc_cpu_in(dc_machine *m, uint16_t port, unsigned size) {
    uint32_t value = 0;
    for (unsigned i = 0; i < size; i++) {
        value |= (uint32_t)dc_bus_in(m, (uint16_t)(port + i)) << 8 * i;
        wait_for_bus(m, m->waits.port);
    }
    return value;
}

void dc_cpu_out(dc_machine *m, uint16_t port, unsigned size, uint32_t value) {
    for (unsigned i = 0; i < size; i++) {
        dc_bus_out(m, (uint16_t)(port + i), (uint8_t)(value >> 8 * i));
        wait_for_bus(m, m->waits.port);
    }
}
