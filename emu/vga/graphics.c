/* The graphics controller's registers, turned into the masks that memory.c applies. Odd/even access
 * clears bit 0 of the offset: the page bit and the chain bit in register 6 are left out. */
#include "vga/units.h"

enum { ALL_PLANES = 0x0F, EVEN_PLANES = 0x05, SHIFT_BITS = GR_MODE_INTERLEAVE | GR_MODE_256 };

static void build_addressing(dc_vga_pipeline *pipeline, const dc_vga_registers *registers) {
    static const uint32_t starts[] = {0xA0000, 0xA0000, 0xB0000, 0xB8000};
    static const uint32_t sizes[] = {0x20000, 0x10000, 0x8000, 0x8000};
    const unsigned window = registers->graphics[GR_MISC] >> 2 & 3;
    pipeline->window_start = starts[window];
    pipeline->window_size = registers->misc & MISC_RAM_ENABLE ? sizes[window] : 0;

    /* The address bits that choose a plane, and so are not part of the offset. */
    const uint8_t memory_mode = registers->sequencer[SR_MEMORY_MODE];
    unsigned write_bits = memory_mode & MEMORY_SEQUENTIAL ? 0 : 1;
    unsigned read_bits = registers->graphics[GR_MODE] & GR_MODE_ODD_EVEN ? 1 : 0;
    unsigned planes = write_bits ? EVEN_PLANES : ALL_PLANES;
    if (memory_mode & MEMORY_CHAIN_4) {
        write_bits = 3;
        read_bits = 3;
        planes = 1;
    }
    pipeline->write_offset_mask = (uint16_t)~write_bits;
    pipeline->read_offset_mask = (uint16_t)~read_bits;
    const unsigned read_map = registers->graphics[GR_READ_MAP] & 3 & ~read_bits;
    for (unsigned low = 0; low < 4; low++) {
        pipeline->lanes[low] = vga_fill_planes(planes << (low & write_bits));
        pipeline->read_shifts[low] = (uint8_t)(8 * (read_map | (low & read_bits)));
    }
}

static void build_data_path(dc_vga_pipeline *pipeline, const uint8_t *graphics) {
    pipeline->bit_mask = vga_each_plane(graphics[GR_BIT_MASK]);
    pipeline->set_reset = vga_fill_planes(graphics[GR_SET_RESET]);
    pipeline->set_reset_enable = vga_fill_planes(graphics[GR_SET_RESET_ENABLE]);
    pipeline->write_mode = graphics[GR_MODE] & GR_MODE_WRITE;
    pipeline->rotate = graphics[GR_ROTATE] & 7;
    pipeline->operation = graphics[GR_ROTATE] >> 3 & 3;
    pipeline->compare = graphics[GR_MODE] & GR_MODE_COMPARE;
    pipeline->plain = pipeline->write_mode == WRITE_BYTE && pipeline->rotate == 0 &&
                      pipeline->operation == OPERATION_COPY && pipeline->set_reset_enable == 0 &&
                      pipeline->bit_mask == UINT32_MAX;
}

void vga_build_pipeline(dc_vga *vga) {
    const dc_vga_registers *registers = &vga->state.registers;
    vga->pipeline.map_mask = vga_fill_planes(registers->sequencer[SR_MAP_MASK]);
    build_addressing(&vga->pipeline, registers);
    build_data_path(&vga->pipeline, registers->graphics);
}

void vga_graphics_write(dc_vga *vga, dc_clock clock, uint8_t value) {
    dc_vga_registers *registers = &vga->state.registers;
    const unsigned index = registers->graphics_index;
    if (index >= DC_VGA_GRAPHICS_REGISTERS) {
        return;
    }
    const uint8_t changed = registers->graphics[index] ^ value;
    if (index == GR_MODE && changed & SHIFT_BITS) {
        vga_catch_up(vga, clock);
        vga_look_changed(vga);
    }
    registers->graphics[index] = value;
    if (index == GR_READ_MAP || index == GR_MISC ||
        (index == GR_MODE && changed & GR_MODE_ODD_EVEN)) {
        build_addressing(&vga->pipeline, registers);
    }
    build_data_path(&vga->pipeline, registers->graphics);
}
