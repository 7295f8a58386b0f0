// Where the scroller's pages lie. Video memory holds the panel, then the pages, then the tiles.
//
// Scrolling slides both pages through memory, one a gap above the other, until one meets the panel
// or the tiles. Moving it would take longer than a frame. So as the pair nears an end, a spare page
// is painted in the room that they leave behind them, a few tiles each frame. It is complete when
// the end is reached, and takes the place of the page that can go no further. Nothing relies on
// addresses wrapping at 64 KiB, which many later cards get wrong.
#include "beam.h"
#include "scroller_page.h"

#include <engine/draw.h>
#include <engine/map.h>
#include <engine/memory.h>

// The hidden page moves while the shown one stays, so the gap is the longest step.
enum { GAP = SCROLLER_TILE * (PAGE_PITCH + 1), MOST_TILES = 256 };
enum { SHORTEST_BUILD_RANGE = 8 * PAGE_PITCH };

static int offset_of(const rect_t *view) {
    return (int)((unsigned)view->y * PAGE_PITCH + view->x);
}

// Where the page would start if it showed that view.
static int address_for(const scroller_page_t *page, const rect_t *view) {
    return (int)((unsigned)page->origin + offset_of(view));
}

static void move_to(scroller_page_t *page, int address, const rect_t *view) {
    memset(page, 0, sizeof *page);
    page->origin = (int)((unsigned)address - offset_of(view));
}

static bool fits(const scroller_t *scroller, int address) {
    int shown = address_for(scroller->shown, &scroller->shown->view);
    return address >= scroller->low && address + scroller->page_size <= scroller->high &&
           int_abs(address - shown) >= scroller->page_size;
}

static int stride(const scroller_t *scroller) {
    return scroller->page_size + GAP;
}

// Where the lower page lies when the pair is in the middle.
static int home(const scroller_t *scroller) {
    return (scroller->low + scroller->high - stride(scroller) - scroller->page_size) / 2;
}

// Without a spare, the hidden page goes as near to the middle as the shown one allows.
static int fallback_address(const scroller_t *scroller) {
    int shown = address_for(scroller->shown, &scroller->shown->view);
    if (address_for(scroller->hidden, &scroller->hidden->view) < shown) {
        return int_min(home(scroller), shown - scroller->page_size);
    }
    return int_max(home(scroller) + stride(scroller), shown + scroller->page_size);
}

static void swap(scroller_page_t **a, scroller_page_t **b) {
    scroller_page_t *first = *a;
    *a = *b;
    *b = first;
}

// A page that jumps is drawn afresh.
static bool jumps(const scroller_page_t *page, const rect_t *view) {
    return int_abs(view->y - page->view.y) > 2 * SCROLLER_TILE ||
           int_abs(view->x - page->view.x) >= VIEW_BYTES;
}

// Where it is; or, if the shown page has made the jump already, at the usual distance from that.
static int address_after_jump(const scroller_t *scroller, const rect_t *view) {
    const scroller_page_t *shown = scroller->shown;
    int address = address_for(scroller->hidden, &scroller->hidden->view);
    int side = address < address_for(shown, &shown->view) ? -1 : 1;
    int beside = jumps(shown, view) ? address : address_for(shown, view) + side * stride(scroller);
    return fits(scroller, beside) ? beside : address;
}

static void place_hidden(scroller_t *scroller, const rect_t *view) {
    scroller_page_t *hidden = scroller->hidden;
    if (jumps(hidden, view)) {
        move_to(hidden, address_after_jump(scroller, view), view);
        scroller->has_spare = false;
    } else if (!fits(scroller, address_for(hidden, view))) {
        if (scroller->has_spare && fits(scroller, address_for(scroller->spare, view))) {
            swap(&scroller->hidden, &scroller->spare);
        } else {
            move_to(hidden, fallback_address(scroller), view);
        }
        scroller->has_spare = false;
    }
    page_set_view(scroller->hidden, *view);
}

static void build_spare(scroller_t *scroller, const rect_t *view) {
    int hidden = address_for(scroller->hidden, view);
    int shown = address_for(scroller->shown, view);
    int lower = int_min(hidden, shown);
    int upper = int_max(hidden, shown);
    int room_below = lower - scroller->low;
    int room_above = scroller->high - scroller->page_size - upper;
    int room = int_max(int_min(room_below, room_above), 0);
    int wanted = room_below < room_above ? upper + stride(scroller) : lower - stride(scroller);
    scroller_page_t *spare = scroller->spare;
    if (room >= scroller->build_range || jumps(scroller->shown, view) || !fits(scroller, wanted)) {
        scroller->has_spare = false;
        return;
    }
    if (!scroller->has_spare || address_for(spare, view) != wanted) {
        move_to(spare, wanted, view);
        scroller->has_spare = true;
    }
    page_set_view(spare, *view);
    int cells = (VIEW_BYTES / TILE_BYTES + 1) * (view->height / SCROLLER_TILE + 2);
    page_repair(spare, scroller, cells * room / scroller->build_range);
}

static void note_drawing(surface_t *surface, const rect_t *area) {
    scroller_t *scroller = (scroller_t *)surface;
    int left = (area->x + scroller->shift.x) >> 2;
    int right = (area->x + scroller->shift.x + area->width + 3) >> 2;
    page_mark(scroller->hidden,
              (rect_t){left, area->y + scroller->shift.y, right - left, area->height});
}

bool scroller_open(scroller_t *scroller, const tileset_t *tiles, const map_t *map,
                   int panel_height) {
    int rows = beam.screen.bounds.height - panel_height;
    if (!beam.screen.planar || beam.lines_per_row != 2 || panel_height < 0 || rows < 1 ||
        tiles->width != SCROLLER_TILE || tiles->height != SCROLLER_TILE || map->width < 1 ||
        map->height < 1) {
        return false;
    }
    memset(scroller, 0, sizeof *scroller);
    scroller->map = map;
    scroller->tile_count = int_min(tiles->count, MOST_TILES);
    scroller->page_size = rows * PAGE_PITCH;
    scroller->low = panel_height * PAGE_PITCH;
    scroller->high = (VGA_LATCH_STORE - scroller->tile_count * TILE_SIZE) & ~1;
    scroller->tiles = VGA_MEMORY + scroller->high;
    if (home(scroller) < scroller->low + GAP) {
        return false;
    }
    int beyond_three_pages = scroller->high - scroller->low - 3 * stride(scroller) + GAP;
    if (beyond_three_pages >= SHORTEST_BUILD_RANGE) {
        scroller->build_range = int_min(beyond_three_pages, stride(scroller) / 2);
    }

    bitmap_t column = {tiles->pixels, SCROLLER_TILE, scroller->tile_count * SCROLLER_TILE};
    surface_t store = surface_of_planes(scroller->high, column.width, column.height);
    bitmap_put(&store, 0, 0, &column);

    scroller->shown = &scroller->pages[0];
    scroller->hidden = &scroller->pages[1];
    scroller->spare = &scroller->pages[2];
    // Views far from any that a game asks for, so that each page starts with a jump.
    const rect_t nowhere = {0, INT32_MIN / 4, 0, 0};
    move_to(scroller->shown, home(scroller), &nowhere);
    move_to(scroller->hidden, home(scroller) + stride(scroller), &nowhere);
    scroller->shown->view = scroller->hidden->view = nowhere;

    scroller->panel = surface_of_planes(0, SCREEN_WIDTH, panel_height);
    scroller->panel.pitch = PAGE_PITCH;
    scroller->world = surface_of_planes(home(scroller), SCREEN_WIDTH, rows);
    scroller->world.pitch = PAGE_PITCH;
    scroller->world.on_draw = note_drawing;
    video_split(panel_height);
    video_show(&scroller->world, 0, 0);
    video_wait_retrace();
    return true;
}

static int nearest(int value, int middle, int period) {
    return middle - period / 2 + int_wrap(value - middle + period / 2, period);
}

surface_t *scroller_begin(scroller_t *scroller, int x, int y) {
    surface_t *world = &scroller->world;
    point_t *shift = &scroller->shift;
    // The pages go to the copy of the view that is nearest, so a camera that wraps is no jump.
    shift->x = nearest(x, world->bounds.x + shift->x, scroller->map->width * SCROLLER_TILE) - x;
    shift->y = nearest(y, world->bounds.y + shift->y, scroller->map->height * SCROLLER_TILE) - y;
    rect_t view = {(x + shift->x) >> 2, y + shift->y, VIEW_BYTES, world->bounds.height};
    place_hidden(scroller, &view);
    page_repair(scroller->hidden, scroller, 0);
    build_spare(scroller, &view);

    world->pixels =
        VGA_MEMORY + (far_t)address_for(scroller->hidden, &(rect_t){shift->x / 4, shift->y, 0, 0});
    world->bounds.x = x;
    world->bounds.y = y;
    world->clip = world->bounds;
    return world;
}

void scroller_show(scroller_t *scroller) {
    video_show(&scroller->world, scroller->world.bounds.x, scroller->world.bounds.y);
    swap(&scroller->shown, &scroller->hidden);
    video_wait_retrace();
}

void scroller_set_tile(scroller_t *scroller, int column, int row, uint8_t tile) {
    const map_t *map = scroller->map;
    map_set(map, column, row, tile);
    // A small map may be in view several times over.
    for (scroller_page_t *page = scroller->pages; page < scroller->pages + 3; page++) {
        const rect_t *view = &page->view;
        int first_column = int_floor_div(view->x, TILE_BYTES);
        int first_row = int_floor_div(view->y, SCROLLER_TILE);
        int left = (first_column + int_wrap(column - first_column, map->width)) * TILE_BYTES;
        int top = (first_row + int_wrap(row - first_row, map->height)) * SCROLLER_TILE;
        for (int y = top; y < view->y + view->height; y += map->height * SCROLLER_TILE) {
            for (int x = left; x < view->x + view->width; x += map->width * TILE_BYTES) {
                page_mark(page, (rect_t){x, y, TILE_BYTES, SCROLLER_TILE});
            }
        }
    }
}

point_t scroller_nearest(const scroller_t *scroller, int x, int y) {
    const rect_t *view = &scroller->world.bounds;
    return (point_t){nearest(x, view->x + view->width / 2, scroller->map->width * SCROLLER_TILE),
                     nearest(y, view->y + view->height / 2, scroller->map->height * SCROLLER_TILE)};
}
