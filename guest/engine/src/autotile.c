// Auto-tiling.
#include <engine/autotile.h>
#include <engine/map.h>
#include <engine/rect.h>

// In the order of the JOIN_* bits.
static const point_t sides[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

static unsigned joined_sides(const map_t *terrain, int column, int row, uint8_t joins) {
    const rect_t all = {0, 0, terrain->width, terrain->height};
    unsigned joined = 0;
    for (int side = 0; side < 4; side++) {
        point_t step = sides[side];
        // Beyond the edge lies whatever lies on the opposite side.
        int way = rect_contains(&all, column + step.x, row + step.y) ? 1 : -1;
        if (map_get(terrain, column + way * step.x, row + way * step.y) & joins) {
            joined |= 1 << side;
        }
    }
    return joined;
}

uint8_t autotile_pick(const map_t *terrain, int column, int row, const autotile_rule_t *rules,
                      int rule_count) {
    uint8_t own = map_get(terrain, column, row);
    for (const autotile_rule_t *rule = rules; rule < rules + rule_count; rule++) {
        if ((own & rule->has) == rule->has) {
            unsigned joined = joined_sides(terrain, column, row, rule->joins);
            return rule->first + (rule->tiles ? rule->tiles[joined] : joined);
        }
    }
    return 0;
}

bool autotile_build(map_t *tiles, const map_t *terrain, const autotile_rule_t *rules,
                    int rule_count) {
    *tiles = (map_t){far_alloc(terrain->width * terrain->height), terrain->width, terrain->height};
    for (int row = 0; tiles->cells && row < terrain->height; row++) {
        for (int column = 0; column < terrain->width; column++) {
            map_set(tiles, column, row, autotile_pick(terrain, column, row, rules, rule_count));
        }
    }
    return tiles->cells != 0;
}
