// The dirty-tile grid. Each cell keeps the box of its tile that is dirty, so a sprite that lies
// on four tiles costs the copying of its own area, not of theirs.
#include "scroller_page.h"

#include "blit.h"

#include <engine/map.h>

enum { COLUMN_SHIFT = 2, ROW_SHIFT = 4 };

// A cell has a bit for each dirty row of its tile, and above those one for each dirty byte across.
enum { BYTE_BITS = 0xF };

// The bits of a tile's `size` rows or bytes that lie from `first` up to `end`.
static inline unsigned bits_between(int first, int end, int size) {
    unsigned all = (1U << size) - 1;
    unsigned bits = first <= 0 ? all : first < size ? all << first & all : 0;
    return end >= size ? bits : end > 0 ? bits & ((1U << end) - 1) : 0;
}

void page_mark(scroller_page_t *page, rect_t area) {
    if (!rect_clip(&area, &page->view)) {
        return;
    }
    int first = area.x >> COLUMN_SHIFT;
    int last = (area.x + area.width - 1) >> COLUMN_SHIFT;
    uint32_t first_bytes = BYTE_BITS << (area.x & (TILE_BYTES - 1)) & BYTE_BITS;
    uint32_t last_bytes = BYTE_BITS >> (-(area.x + area.width) & (TILE_BYTES - 1));
    int bottom = area.y + area.height;
    for (int y = area.y & -SCROLLER_TILE; y < bottom; y += SCROLLER_TILE) {
        unsigned row = y >> ROW_SHIFT & (SCROLLER_GRID_HEIGHT - 1);
        uint32_t *cells = page->cells[row];
        uint32_t rows = bits_between(area.y - y, bottom - y, SCROLLER_TILE);
        uint32_t bytes = first_bytes;
        for (int column = first; column <= last; column++, bytes = BYTE_BITS) {
            unsigned slot = column & (SCROLLER_GRID_WIDTH - 1);
            if (!cells[slot]) {
                page->dirty[row] |= 1U << slot;
                page->dirty_count++;
            }
            cells[slot] |= rows | (column == last ? bytes & last_bytes : bytes) << SCROLLER_TILE;
        }
    }
}

void page_set_view(scroller_page_t *page, rect_t view) {
    rect_t kept = page->view;
    page->view = view;
    if (!rect_clip(&kept, &view)) {
        page_mark(page, view);
        return;
    }
    // The views are of one size, so what is new is a strip along one side and one along an end.
    page_mark(page, (rect_t){kept.x > view.x ? view.x : kept.x + kept.width, view.y,
                             view.width - kept.width, view.height});
    page_mark(page, (rect_t){view.x, kept.y > view.y ? view.y : kept.y + kept.height, view.width,
                             view.height - kept.height});
}

// Copies the box around those rows and bytes, from a tile to the place of its top left corner.
static void paint(far_t to, far_t tile, unsigned rows, unsigned bytes) {
    static const uint8_t first_byte[16] = {0, 0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0};
    static const uint8_t byte_count[16] = {0, 1, 1, 2, 1, 3, 2, 3, 1, 4, 3, 4, 2, 4, 3, 4};
    int top = __builtin_ctz(rows);
    loop_job_t job;
    // A bit scan takes three clocks for each bit that it passes, so the rows are moved to the top.
    job.height = SCROLLER_TILE - __builtin_clz(rows << 16) - top;
    job.width = byte_count[bytes];
    job.to = to + top * PAGE_PITCH + first_byte[bytes];
    job.from = tile + top * TILE_BYTES + first_byte[bytes];
    job.to_pitch = PAGE_PITCH;
    job.from_pitch = TILE_BYTES;
    loop_latches(&job);
}

static void repair_row(scroller_page_t *page, const scroller_t *scroller, int row, int allowed) {
    const map_t *map = scroller->map;
    const rect_t *view = &page->view;
    int y = row * SCROLLER_TILE;
    unsigned rows_in_view = bits_between(view->y - y, view->y + view->height - y, SCROLLER_TILE);
    uint32_t *cells = page->cells[row & (SCROLLER_GRID_HEIGHT - 1)];
    uint32_t dirty = page->dirty[row & (SCROLLER_GRID_HEIGHT - 1)];
    far_t map_row = map_cell(map, 0, row);
    int first = view->x >> COLUMN_SHIFT;
    int first_in_map = int_wrap(first, map->width);
    far_t start = VGA_MEMORY + (far_t)page->origin + (far_t)y * PAGE_PITCH + first * TILE_BYTES;
    for (; dirty && page->dirty_count > allowed; dirty &= dirty - 1, page->dirty_count--) {
        int slot = __builtin_ctz(dirty);
        int along = (slot - first) & (SCROLLER_GRID_WIDTH - 1);
        int view_x = (view->x & (TILE_BYTES - 1)) - along * TILE_BYTES;
        unsigned rows = cells[slot] & rows_in_view;
        unsigned bytes =
            cells[slot] >> SCROLLER_TILE & bits_between(view_x, view_x + VIEW_BYTES, TILE_BYTES);
        cells[slot] = 0;
        if (rows && bytes) {
            int column = first_in_map + along;
            int tile = far_read8(map_row + (column < map->width ? column : column % map->width));
            paint(start + along * TILE_BYTES,
                  scroller->tiles + (tile < scroller->tile_count ? tile * TILE_SIZE : 0), rows,
                  bytes);
        }
    }
    page->dirty[row & (SCROLLER_GRID_HEIGHT - 1)] = dirty;
}

void page_repair(scroller_page_t *page, const scroller_t *scroller, int allowed) {
    int first = page->view.y >> ROW_SHIFT;
    blit_begin_latches();
    for (int row = first; row < first + SCROLLER_GRID_HEIGHT && page->dirty_count > allowed;
         row++) {
        if (page->dirty[row & (SCROLLER_GRID_HEIGHT - 1)]) {
            repair_row(page, scroller, row, allowed);
        }
    }
    blit_end_latches();
}
