// Collisions. For plain boxes use rect_overlap() on sprite_box().
#ifndef ENGINE_COLLIDE_H
#define ENGINE_COLLIDE_H

#include <engine/sprite.h>

// The boxes, each shrunk to `percent` of its size; 100 leaves them whole.
bool collide_boxes(const placed_t *a, const placed_t *b, int percent);
// True if some pixel is drawn by both.
bool collide_pixels(const placed_t *a, const placed_t *b);

typedef struct {
    const map_t *map;
    const tileset_t *tiles; // gives the size of a cell and the length of `solid`
    const uint8_t *solid;   // by tile number: not 0 if it blocks
    bool wraps;             // if not, everything beyond the map blocks
} obstacles_t;

bool collide_tiles(const obstacles_t *obstacles, rect_t box);

enum { BLOCKED_X = 1, BLOCKED_Y = 2 };

// Moves the box along x and then y, as far as it gets, so it slides along walls and never jumps
// one. Returns the directions in which it was stopped.
unsigned collide_move(const obstacles_t *obstacles, rect_t *box, int dx, int dy);

#endif
