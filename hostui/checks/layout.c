/* Where on the screen each plane offset is shown. Registers that change inside a frame are seen
 * only from the next. */
#include "checks/layout.h"

#include <string.h>

static void add_place(void *context, dc_vga_place place) {
    layout *l = context;
    if (place.line >= DC_PICTURE_MAX) {
        return;
    }
    if (place.dot == 0) {
        l->lines = place.line + 1;
        l->columns[place.line] = 0;
    }
    const unsigned column = l->columns[place.line];
    if (column < LAYOUT_COLUMNS) {
        layout_spot *spot = &l->spots[place.offset];
        if (!spot->shown) {
            *spot = (layout_spot){place.line, place.line, place.dot, (uint8_t)column, true};
        }
        spot->last_line = place.line;
        l->grid[place.line][l->columns[place.line]++] = place.offset;
    }
}

static bool same_shape(const layout *l, const dc_vga_timing *timing, const dc_vga_line *line) {
    return l->top.start_address == line->start_address && l->top.offset == line->offset &&
           l->top.line_compare == line->line_compare && l->timing.row_lines == timing->row_lines &&
           l->timing.character_dots == timing->character_dots;
}

void layout_update(layout *l, const dc_vga *vga, uint64_t frame) {
    if (l->frame == frame) {
        return;
    }
    const dc_vga_timing timing = dc_vga_get_timing(vga);
    const dc_vga_line line = dc_vga_present_line(vga);
    if (l->frame == 0 || !same_shape(l, &timing, &line)) {
        memset(l->spots, 0, sizeof l->spots);
        dc_vga_visit_places(vga, add_place, l);
    }
    l->frame = frame;
    l->timing = timing;
    l->top = line;
}

unsigned layout_neighbours(const layout *l, uint16_t offset, uint16_t offsets[LAYOUT_NEIGHBOURS]) {
    const layout_spot *spot = &l->spots[offset];
    /* Before line 0 and column 0, these wrap to numbers that are out of range. */
    const unsigned lines[] = {spot->first_line - 1U, spot->first_line, spot->last_line + 1U};
    const unsigned columns[] = {spot->column - 1U, spot->column, spot->column + 1U};
    unsigned count = 0;
    for (unsigned y = 0; y < 3; y++) {
        for (unsigned x = 0; x < 3 && lines[y] < l->lines; x++) {
            if (columns[x] < l->columns[lines[y]]) {
                offsets[count++] = l->grid[lines[y]][columns[x]];
            }
        }
    }
    return count;
}

uint64_t layout_first_showing(const layout *l, const layout_spot *spot, dc_beam beam) {
    const dc_vga_axis *vertical = &l->timing.vertical;
    if ((beam.line >= vertical->retrace_start && beam.line >= vertical->active) ||
        beam.line < spot->first_line || (beam.line == spot->first_line && beam.dot <= spot->dot)) {
        return beam.frame;
    }
    if (beam.line > spot->last_line ||
        (beam.line == spot->last_line && beam.dot >= spot->dot + l->timing.character_dots)) {
        return beam.frame + 1;
    }
    return 0;
}
