/* The map mask, inline for the CPU: in the unchained modes a program may set it for every pixel. */
#ifndef DC_VGA_MAP_MASK_H
#define DC_VGA_MAP_MASK_H

#include "vga/units.h"

static inline void vga_set_map_mask(dc_vga *vga, uint8_t value) {
    vga->state.registers.sequencer[SR_MAP_MASK] = value;
    vga->pipeline.map_mask = vga_fill_planes(value);
}

/* Carries out a word's write to `port` if it is to the map mask, which no clock affects. */
static inline bool dc_vga_try_map_mask(dc_vga *vga, uint16_t port, uint16_t word) {
    if (port != PORT_SEQUENCER_INDEX || (uint8_t)word != SR_MAP_MASK) {
        return false;
    }
    vga->state.registers.sequencer_index = SR_MAP_MASK;
    vga_set_map_mask(vga, (uint8_t)(word >> 8));
    return true;
}

#endif
