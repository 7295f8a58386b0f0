// The dirty-tile grid. Each cell keeps the box of its tile that is dirty, so a sprite that lies
// on four tiles costs the copying of its own area, not of theirs.
#include "scroller_page.h"

#include "blit.h"

#include <engine/map.h>

enum { COLUMN_SHIFT = 2, ROW_SHIFT = 4 };

static void mark_cell(scroller_page_t *page, unsigned column, unsigned row, scroller_cell_t box) {
    scroller_cell_t *cell = &page->cells[row][column];
    if (page->dirty[row] & 1U << column) {
        cell->left = int_min(cell->left, box.left);
        cell->right = int_max(cell->right, box.right);
        cell->top = int_min(cell->top, box.top);
        cell->bottom = int_max(cell->bottom, box.bottom);
    } else {
        page->dirty[row] |= 1U << column;
        page->dirty_count++;
        *cell = box;
    }
}

void page_mark(scroller_page_t *page, rect_t area) {
    if (!rect_clip(&area, &page->view)) {
        return;
    }
    int right = area.x + area.width;
    int bottom = area.y + area.height;
    for (int y = area.y; y < bottom; y = (y | (SCROLLER_TILE - 1)) + 1) {
        scroller_cell_t box;
        box.top = y & (SCROLLER_TILE - 1);
        box.bottom = int_min(box.top + bottom - y, SCROLLER_TILE);
        for (int x = area.x; x < right; x = (x | (TILE_BYTES - 1)) + 1) {
            box.left = x & (TILE_BYTES - 1);
            box.right = int_min(box.left + right - x, TILE_BYTES);
            mark_cell(page, x >> COLUMN_SHIFT & (SCROLLER_GRID_WIDTH - 1),
                      y >> ROW_SHIFT & (SCROLLER_GRID_HEIGHT - 1), box);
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

// Copies the dirty box of the cell whose top left is (x, y), as far as it is in view.
static void paint_cell(const scroller_page_t *page, scroller_cell_t box, int x, int y, far_t tile) {
    const rect_t *view = &page->view;
    int left = int_max(box.left, view->x - x);
    int top = int_max(box.top, view->y - y);
    loop_job_t job;
    job.width = int_min(box.right, view->x + view->width - x) - left;
    job.height = int_min(box.bottom, view->y + view->height - y) - top;
    if (job.width > 0 && job.height > 0) {
        job.to = VGA_MEMORY + (far_t)page->origin + (far_t)(y + top) * PAGE_PITCH + x + left;
        job.from = tile + top * TILE_BYTES + left;
        job.to_pitch = PAGE_PITCH;
        job.from_pitch = TILE_BYTES;
        loop_latches(&job);
    }
}

static void repair_row(scroller_page_t *page, const scroller_t *scroller, int row, int allowed) {
    const map_t *map = scroller->map;
    uint32_t *dirty = &page->dirty[row & (SCROLLER_GRID_HEIGHT - 1)];
    const scroller_cell_t *cells = page->cells[row & (SCROLLER_GRID_HEIGHT - 1)];
    far_t map_row = map_cell(map, 0, row);
    int first = page->view.x >> COLUMN_SHIFT;
    int first_in_map = int_wrap(first, map->width);
    while (*dirty && page->dirty_count > allowed) {
        int slot = __builtin_ctz(*dirty);
        *dirty &= *dirty - 1;
        page->dirty_count--;
        int along = (slot - first) & (SCROLLER_GRID_WIDTH - 1);
        int column = first_in_map + along;
        while (column >= map->width) {
            column -= map->width;
        }
        int tile = far_read8(map_row + column);
        paint_cell(page, cells[slot], (first + along) * TILE_BYTES, row * SCROLLER_TILE,
                   scroller->tiles + (tile < scroller->tile_count ? tile * TILE_SIZE : 0));
    }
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
