// Retained drawing on the visible page, with no back buffer. The game says where each object is;
// stage_update() repairs the squares of background that changed, and redraws what lay on them.
#ifndef ENGINE_STAGE_H
#define ENGINE_STAGE_H

#include <engine/sprite.h>

enum { STAGE_MAX_IDS = 64, STAGE_MAX_COLUMNS = 64, STAGE_MAX_ROWS = 64 };

// The stage's record of one sprite.
typedef struct stage_part {
    placed_t placed;
    rect_t box, squares;
    int depth, id;
    int ready; // the square after which it is drawn in this update
    bool changed;
    struct stage_part *sibling; // of the same id; also links the free parts
    struct stage_part *above;
    struct stage_part *next_ready;
} stage_part_t;

typedef struct {
    surface_t *surface;
    const tileset_t *tiles;
    const map_t *map;
    stage_part_t *objects[STAGE_MAX_IDS];
    stage_part_t *lowest, *unused;
    bool changed;
    uint32_t dirty[STAGE_MAX_ROWS][STAGE_MAX_COLUMNS / 32];
} stage_t;

// The map lies at the surface's (0, 0), and sprites are clipped to it; the first update draws it
// all. `parts` has room for every sprite shown at once. False if the map is too large.
bool stage_open(stage_t *stage, surface_t *surface, const tileset_t *tiles, const map_t *map,
                stage_part_t *parts, int capacity);

// Makes `id` these sprites; a count of 0 removes it. Greater depths are in front, then greater
// ids. False if the id is out of range, or the parts ran out and some sprites were left off.
bool stage_set_group(stage_t *stage, int id, int depth, const placed_t *sprites, int count);
bool stage_set(stage_t *stage, int id, int depth, placed_t sprite);
void stage_set_square(stage_t *stage, int column, int row, uint8_t tile);

// Call just after the retrace. Squares are repaired in screen order, and each sprite is drawn as
// soon as the last square under it is clean.
void stage_update(stage_t *stage);
// The same picture the naive way, which flickers: erases every sprite, then draws every sprite.
void stage_update_naive(stage_t *stage);

#endif
