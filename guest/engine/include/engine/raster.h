// Colour changes timed by the beam. Lines here are scan lines: 400 in the 70 Hz modes, 480 in
// mode X. These functions write the DAC directly, behind palette.h's back.
#ifndef ENGINE_RASTER_H
#define ENGINE_RASTER_H

#include <engine/assets.h>

typedef struct {
    uint16_t line;
    uint8_t delay; // port reads, of about 40 dots each, before a change within a line
    uint8_t index;
    rgb_t color;
    uint8_t unused;
} raster_change_t;

// Plays one frame's changes, sorted by line, with interrupts off. Call it within a millisecond of
// video_wait_retrace(). A line's first change lands in the blanking before it. Further ones land
// within it, about 170 dots apart plus their delays; they must end before dot 500, or the count
// of lines slips. All those of line 0 land before the picture.
void raster_play(const raster_change_t *changes, int count);

// Returns as that many further lines have ended.
void raster_wait_lines(int lines);
// At once.
void raster_set_color(uint8_t index, rgb_t color);

#endif
