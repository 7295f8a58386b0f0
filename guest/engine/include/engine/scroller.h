// A tile scroller for modes Y and X: an endless, wrapping map on two flipped pages.
//
//     surface_t *world = scroller_begin(&scroller, camera_x, camera_y);
//     sprite_draw(world, hero, hero_x, hero_y, 0);
//     scroller_show(&scroller);
#ifndef ENGINE_SCROLLER_H
#define ENGINE_SCROLLER_H

#include <engine/surface.h>

enum { SCROLLER_TILE = 16, SCROLLER_GRID_WIDTH = 32, SCROLLER_GRID_HEIGHT = 16 };

// The grid is indexed by world position, wrapping, so it moves with the scroll.
typedef struct {
    int origin;  // the offset in video memory that the world's (0, 0) would have
    rect_t view; // what the page holds, in bytes across and rows down
    int dirty_count;
    uint32_t dirty[SCROLLER_GRID_HEIGHT];
    uint32_t cells[SCROLLER_GRID_HEIGHT][SCROLLER_GRID_WIDTH];
} scroller_page_t;

// Over 6 KiB: make it static. Only `panel` is for the game.
typedef struct {
    surface_t world;
    surface_t panel;
    point_t shift; // whole maps, from the game's coordinates to the pages'
    const map_t *map;
    far_t tiles; // in video memory
    int tile_count;
    int low, high;   // the video memory in which pages move
    int page_size;   // in bytes
    int build_range; // how near to either end the spare page is built; 0 if there is no room
    bool has_spare;
    scroller_page_t *shown, *hidden, *spare;
    scroller_page_t pages[3];
} scroller_t;

// Copies the 16x16 tiles to video memory. A fixed panel may take the bottom rows. False if the
// mode or the tile size is another, or two pages do not fit beside the tiles.
bool scroller_open(scroller_t *scroller, const tileset_t *tiles, const map_t *map,
                   int panel_height);

// Starts a frame whose top left is that pixel of the world, and returns a surface in world
// coordinates that shows only the map. Whatever is drawn on it lasts for this frame. The position
// may run on for ever or wrap with the map. A move of over 16 rows redraws both pages.
surface_t *scroller_begin(scroller_t *scroller, int x, int y);
// Flips, and waits for the retrace.
void scroller_show(scroller_t *scroller);

// Changes the map; the column and row wrap.
void scroller_set_tile(scroller_t *scroller, int column, int row, uint8_t tile);
// The copy of a point, in the repeating world, that is nearest to the middle of the view.
point_t scroller_nearest(const scroller_t *scroller, int x, int y);

#endif
