// What `dotclock pack` emits and the engine draws. The descriptors lie in the program's own
// segment and the art itself in far memory; assets.inc lays both out for the assembler.
#ifndef ENGINE_ASSETS_H
#define ENGINE_ASSETS_H

#include <engine/far.h>

// Keyed drawing leaves out the pixels of this colour.
enum { COLOR_KEY = 0 };

// One byte a pixel, row after row, with no padding. It may be larger than 64 KiB.
typedef struct {
    far_t pixels;
    int16_t width, height;
} bitmap_t;

// A bitmap whose bytes are plain numbers (walkable or not, a depth) instead of colours.
typedef bitmap_t mask_t;

// One frame. Drawn at (x, y), its top left pixel lands on (x + offset_x, y + offset_y).
typedef struct {
    bitmap_t image;
    int16_t offset_x, offset_y;
    far_t fast; // 0 until sprite_prepare() has built the fast forms
} sprite_t;

typedef struct {
    sprite_t *frames;
    uint16_t count;
} sheet_t;

// Tiles of one size: each is a whole bitmap, and one follows another.
typedef struct {
    far_t pixels;
    int16_t width, height;
    uint16_t count;
} tileset_t;

// One tile number a byte, row after row.
typedef struct {
    far_t cells;
    int16_t width, height;
} map_t;

// Components run from 0 to 63, as in the DAC.
typedef struct {
    uint8_t red, green, blue;
} rgb_t;

typedef struct {
    rgb_t colors[256];
} palette_t;

// A file packed as it is. file_open() also finds it by name.
typedef struct {
    far_t data;
    uint32_t size;
    const char *name;
} blob_t;

#endif
