// Collisions with a tile map.
#include <engine/collide.h>
#include <engine/map.h>

static bool blocks(const obstacles_t *obstacles, int column, int row) {
    const map_t *map = obstacles->map;
    if (!obstacles->wraps &&
        !rect_contains(&(rect_t){0, 0, map->width, map->height}, column, row)) {
        return true;
    }
    uint8_t tile = map_get(map, column, row);
    return obstacles->solid[tile < obstacles->tiles->count ? tile : 0];
}

bool collide_tiles(const obstacles_t *obstacles, rect_t box) {
    if (rect_empty(&box)) {
        return false;
    }
    const tileset_t *tiles = obstacles->tiles;
    int left = int_floor_div(box.x, tiles->width);
    int right = int_floor_div(box.x + box.width - 1, tiles->width);
    int bottom = int_floor_div(box.y + box.height - 1, tiles->height);
    for (int row = int_floor_div(box.y, tiles->height); row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            if (blocks(obstacles, column, row)) {
                return true;
            }
        }
    }
    return false;
}

// Moves `position`, one of the box's coordinates, a pixel at a time. False if it was stopped.
static bool slide(const obstacles_t *obstacles, const rect_t *box, int *position, int distance) {
    int step = distance < 0 ? -1 : 1;
    for (; distance != 0; distance -= step) {
        *position += step;
        if (collide_tiles(obstacles, *box)) {
            *position -= step;
            return false;
        }
    }
    return true;
}

unsigned collide_move(const obstacles_t *obstacles, rect_t *box, int dx, int dy) {
    unsigned blocked = slide(obstacles, box, &box->x, dx) ? 0 : BLOCKED_X;
    return blocked | (slide(obstacles, box, &box->y, dy) ? 0 : BLOCKED_Y);
}
