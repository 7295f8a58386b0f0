/* The mouse driver, INT 33h, behind the stubs in roms/mouse.asm. */
#ifndef DC_MOUSE_H
#define DC_MOUSE_H

#include "dotclock/dotclock.h"
#include "machine/stream.h"

typedef struct dc_mouse {
    uint8_t buttons;
} dc_mouse;

void dc_mouse_reset(dc_machine *m);
void dc_mouse_transfer(dc_machine *m, dc_stream *stream);
void dc_mouse_trap(dc_machine *m, uint8_t function);

/* Sets the driver's vectors, before the program starts. */
void dc_mouse_install(dc_machine *m);
void dc_mouse_input(dc_machine *m, const dc_input *input);

#endif
