// Auto-tiling: picks each square's tile from its neighbours. The terrain map holds bits of the
// game's choosing, such as ROAD = 1 and WATER = 2; a square with both is a bridge.
#ifndef ENGINE_AUTOTILE_H
#define ENGINE_AUTOTILE_H

#include <engine/assets.h>

enum { JOIN_NORTH = 1, JOIN_EAST = 2, JOIN_SOUTH = 4, JOIN_WEST = 8 };

typedef struct {
    uint8_t has;          // the rule fits a square with all these bits; 0 fits any
    uint8_t joins;        // a neighbour with one of these bits is joined; 0 joins none
    uint8_t first;        // the tile is first + the JOIN_* bits,
    const uint8_t *tiles; // or first + tiles[JOIN_* bits], if there is this table of 16
} autotile_rule_t;

// By the first rule that fits, else tile 0. What reaches the map's edge head-on runs off it.
uint8_t autotile_pick(const map_t *terrain, int column, int row, const autotile_rule_t *rules,
                      int rule_count);
// Allocates a map of tiles for the whole terrain. False if there is no room.
bool autotile_build(map_t *tiles, const map_t *terrain, const autotile_rule_t *rules,
                    int rule_count);

#endif
