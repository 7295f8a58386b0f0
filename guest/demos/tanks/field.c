// The battlefield. The terrain map says only what is on each square; the rules pick its picture.
#include "field.h"

#include "assets.h"

enum { TILE_GRASS, TILE_FLOWERS, TILE_BUSH, TILE_WALL, TILE_RUBBLE, TILE_BRIDGES };
enum { TILE_ROADS = 8, TILE_WATERS = 24, MAX_PARTS = 32 };

// A bridge runs north to south only where that is how its road runs.
static const uint8_t bridges[16] = {[JOIN_NORTH | JOIN_SOUTH] = 1};
static const autotile_rule_t rules[] = {
    {ROAD | WATER, ROAD, TILE_BRIDGES, bridges},
    {ROAD, ROAD, TILE_ROADS, NULL},
    {WATER, WATER, TILE_WATERS, NULL},
    {BUSH, 0, TILE_BUSH, NULL},
    {WALL, 0, TILE_WALL, NULL},
    {RUBBLE, 0, TILE_RUBBLE, NULL},
    {FLOWERS, 0, TILE_FLOWERS, NULL},
    {0, 0, TILE_GRASS, NULL},
};

// Set once. They overhang the roads, and the stage redraws them when a tank passes beneath.
static const point_t oaks[] = {{88, 104}, {200, 10}, {264, 88}, {266, 154}, {10, 150}};

stage_t stage;
static stage_part_t parts[MAX_PARTS];
static map_t tiles;

void field_open(surface_t *screen) {
    ASSERT(autotile_build(&tiles, &art_terrain, rules, COUNT_OF(rules)));
    ASSERT(stage_open(&stage, screen, &art_ground, &tiles, parts, MAX_PARTS));
    placed_t placed[COUNT_OF(oaks)];
    for (int i = 0; i < COUNT_OF(oaks); i++) {
        placed[i] = (placed_t){art_oak.frames, oaks[i].x, oaks[i].y, SPRITE_KEYED};
    }
    ASSERT(stage_set_group(&stage, ID_OAKS, DEPTH_OAK, placed, COUNT_OF(placed)));
}

unsigned field_at(int x, int y) {
    static const rect_t all = {0, 0, ART_TERRAIN_WIDTH * SQUARE, ART_TERRAIN_HEIGHT * SQUARE};
    return rect_contains(&all, x, y) ? map_get(&art_terrain, x / SQUARE, y / SQUARE) : BUSH;
}

void field_break_wall(int x, int y) {
    const int column = x / SQUARE;
    const int row = y / SQUARE;
    map_set(&art_terrain, column, row, RUBBLE);
    stage_set_square(&stage, column, row,
                     autotile_pick(&art_terrain, column, row, rules, COUNT_OF(rules)));
}
