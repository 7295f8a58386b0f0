// Reading and changing maps. Columns and rows wrap.
#ifndef ENGINE_MAP_H
#define ENGINE_MAP_H

#include <engine/assets.h>
#include <engine/fixed.h>

static inline far_t map_cell(const map_t *map, int column, int row) {
    return map->cells + int_wrap(row, map->height) * map->width + int_wrap(column, map->width);
}

static inline uint8_t map_get(const map_t *map, int column, int row) {
    return far_read8(map_cell(map, column, row));
}

static inline void map_set(const map_t *map, int column, int row, uint8_t value) {
    far_write8(map_cell(map, column, row), value);
}

#endif
