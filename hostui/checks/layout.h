/* Where on the screen each plane offset is shown, for one frame. */
#ifndef CHECKS_LAYOUT_H
#define CHECKS_LAYOUT_H

#include "dotclock/vga_inspect.h"

enum { LAYOUT_COLUMNS = DC_PICTURE_MAX / 8 + 1, LAYOUT_NEIGHBOURS = 9 };

typedef struct layout_spot {
    uint16_t first_line;
    uint16_t last_line;
    uint16_t dot;
    uint8_t column;
    bool shown;
} layout_spot;

typedef struct layout {
    uint64_t frame; /* that it describes; 0 for none */
    dc_vga_timing timing;
    dc_vga_line top; /* what the spots were worked out from, along with `timing` */
    uint16_t lines;
    uint16_t columns[DC_PICTURE_MAX];
    uint16_t grid[DC_PICTURE_MAX][LAYOUT_COLUMNS]; /* the offset at each line and column */
    layout_spot spots[DC_VGA_PLANE_SIZE];
} layout;

/* Makes the layout that of `frame`, the one in progress. */
void layout_update(layout *l, const dc_vga *vga, uint64_t frame);

/* Lists an offset that is shown, and those that touch it on the screen. Returns how many. */
unsigned layout_neighbours(const layout *l, uint16_t offset, uint16_t offsets[LAYOUT_NEIGHBOURS]);

/* The frame that first shows a change made to a spot now, or 0 if the beam is inside its lines. */
uint64_t layout_first_showing(const layout *l, const layout_spot *spot, dc_beam beam);

#endif
