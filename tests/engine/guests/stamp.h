// The guests' side of scenes.h.
#ifndef TEST_ENGINE_STAMP_H
#define TEST_ENGINE_STAMP_H

#include "scenes.h"

#include <engine/engine.h>

static inline void load_scene_palette(void) {
    static palette_t palette;
    for (int i = 0; i < 256; i++) {
        palette.colors[i] = (rgb_t)SCENE_COLOR(i);
    }
    palette_load(&palette);
}

static inline void stamp(surface_t *surface, int x, int y, int step) {
    draw_pixel(surface, x, y, step);
    draw_pixel(surface, x + 1, y, step >> 8);
}

// The decimal numbers on the command line, in turn.
static inline int next_argument(void) {
    static const char *next;
    next = next ? next : system_arguments();
    int value = 0;
    for (; *next >= '0' && *next <= '9'; next++) {
        value = value * 10 + *next - '0';
    }
    next += *next == ' ';
    return value;
}

static inline sprite_t make_scene_sprite(const surface_t *like) {
    sprite_t sprite = {0};
    ASSERT(bitmap_create(&sprite.image, SPRITE_SIZE, SPRITE_SIZE));
    for (int i = 0; i < SPRITE_SIZE * SPRITE_SIZE; i++) {
        far_write8(sprite.image.pixels + i, scene_sprite_pixel(i % SPRITE_SIZE, i / SPRITE_SIZE));
    }
    ASSERT(sprite_prepare(&sprite, like));
    return sprite;
}

static inline tileset_t make_scene_tiles(int count) {
    tileset_t tiles = {far_alloc(count * 256), 16, 16, count};
    for (int i = 0; i < count * 256; i++) {
        far_write8(tiles.pixels + i, scene_tile_pixel(i / 256, i % 16, i / 16 % 16));
    }
    return tiles;
}

static inline map_t make_scene_map(int width, int height, int tiles) {
    ASSERT(tiles > 0);
    map_t map = {far_alloc(width * height), width, height};
    for (int i = 0; i < width * height; i++) {
        far_write8(map.cells + i, scene_map_tile(i % width, i / width, tiles, 0));
    }
    return map;
}

#endif
