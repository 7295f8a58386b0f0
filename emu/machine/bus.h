/* The memory map and the port map, and the wait states of each bus profile. */
#ifndef DC_BUS_H
#define DC_BUS_H

#include "dotclock/observe.h"

enum {
    DC_VIDEO_START = 0xA0000,
    DC_ROM_START = 0xC0000,
    DC_ONE_MEGABYTE = 0x100000,
    DC_MEMORY_SIZE = 0x110000 /* all that real mode reaches with A20 on */
};

/* What a read gives where no device answers. */
enum { DC_FLOATING_BUS = 0xFF };

static inline uint32_t dc_linear(uint16_t segment, uint16_t offset) {
    return ((uint32_t)segment << 4) + offset;
}

static inline bool dc_is_vga_port(uint16_t port) {
    return port >= 0x3B0 && port <= 0x3DF;
}

/* Wait states in CPU clocks, by the access's size and the low two bits of its address. */
typedef struct dc_waits {
    uint16_t video_read[5][4];
    uint16_t video_write[5][4];
    uint16_t port;
} dc_waits;

dc_waits dc_waits_for(dc_bus bus, dc_speed speed);

/* Memory at a linear address, 1, 2 or 4 bytes, at the present clock and with no wait states.
 * Any address is safe. These apply A20, reach the VGA, spare the ROMs and tell listeners. */
uint32_t dc_bus_read(dc_machine *m, uint32_t address, unsigned size);
void dc_bus_write(dc_machine *m, uint32_t address, unsigned size, uint32_t value);
void dc_bus_read_block(dc_machine *m, uint32_t address, void *bytes, size_t size);
void dc_bus_write_block(dc_machine *m, uint32_t address, const void *bytes, size_t size);

/* One byte with no side effect and no event. */
uint8_t dc_bus_peek(const dc_machine *m, uint32_t address);

/* Writes one byte with no event. */
void dc_bus_poke(dc_machine *m, uint32_t address, uint8_t value);

/* One port byte at the present clock, with no wait states. */
uint8_t dc_bus_in(dc_machine *m, uint16_t port);
void dc_bus_out(dc_machine *m, uint16_t port, uint8_t value);

void dc_bus_set_a20(dc_machine *m, bool enabled);

#endif
