// One DAC entry, at once.
#include "registers.h"

#include <engine/port.h>
#include <engine/raster.h>

void raster_set_color(uint8_t index, rgb_t color) {
    uint32_t flags = interrupts_off();
    port_out8(PORT_DAC_WRITE, index);
    port_out8(PORT_DAC_DATA, color.red);
    port_out8(PORT_DAC_DATA, color.green);
    port_out8(PORT_DAC_DATA, color.blue);
    interrupts_restore(flags);
}
