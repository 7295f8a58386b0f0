/* The mouse driver. It answers no function yet. */
#include "machine/machine.h"
#include "roms.h"

void dc_mouse_reset(dc_machine *m) {
    m->mouse = (dc_mouse){0};
}

void dc_mouse_transfer(dc_machine *m, dc_stream *stream) {
    DC_FIELD(stream, m->mouse.buttons);
}

void dc_mouse_trap(dc_machine *m, uint8_t function) {
    (void)m;
    (void)function;
}

void dc_mouse_install(dc_machine *m) {
    dc_bus_write(m, 0x33 * 4, 4, (uint32_t)DC_MOUSE_ROM_SEGMENT << 16);
}

void dc_mouse_input(dc_machine *m, const dc_input *input) {
    (void)m;
    (void)input;
}
