// A frame-load meter: how much of each frame passed before the game began to wait for the next.
#ifndef ENGINE_METER_H
#define ENGINE_METER_H

#include <engine/surface.h>

// Start it zeroed.
typedef struct {
    int load, peak; // percent of a frame
    int missed;     // retraces that went by unused
} meter_t;

// Call once after each flip or present.
void meter_update(meter_t *meter);
// A bar whose full width is one frame, with a mark at the peak.
void meter_draw(const meter_t *meter, surface_t *surface, rect_t area, uint8_t color,
                uint8_t background);

#endif
