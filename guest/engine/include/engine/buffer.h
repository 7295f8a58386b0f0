// A double buffer: draw in RAM, then present without tearing.
#ifndef ENGINE_BUFFER_H
#define ENGINE_BUFFER_H

#include <engine/surface.h>

enum { BUFFER_MAX_CHANGES = 48 };

typedef struct {
    surface_t surface; // draw on this; it notes what changes
    surface_t *screen;
    rect_t shown; // the part of the buffer that is presented
    int line;     // the screen row of buffer row 0
    rect_t changes[BUFFER_MAX_CHANGES];
    int change_count;
    uint32_t row_cost, pixel_cost; // of copying, in 1/256 clock ticks, measured on opening
} buffer_t;

// As wide as the screen and of any height, cleared, and shown from the top.
// False if there is no room.
bool buffer_open(buffer_t *buffer, surface_t *screen, int height);
void buffer_close(buffer_t *buffer);

// From now on, `rows` rows from `first_row` are shown at screen row `line`, which may be
// negative. The screen's other rows are left alone, for a panel.
void buffer_place(buffer_t *buffer, int line, int first_row, int rows);

// Waits for the retrace and copies what has changed. If the copy can stay ahead of the beam it
// shows in this frame; otherwise it follows the beam, and shows whole in the next.
void buffer_present(buffer_t *buffer);
// Copies everything, behind the beam: at most every second frame on a 16-bit ISA card.
void buffer_present_all(buffer_t *buffer);

#endif
