// The palette that all of a pack's pictures share. Colours are told apart as the DAC does, by the
// top six bits of each component. Entry 0 is the key, which no opaque pixel gets.
#ifndef PACK_COLORS_H
#define PACK_COLORS_H

#include "pack/image.h"

enum { COLOR_COUNT = 256, COLOR_KEY = 0, COLOR_FIRST_OPAQUE_ALPHA = 128 };

typedef enum {
    USE_FREE,
    USE_SHARED,         // by every pixel of that colour
    USE_RESERVED,       // by no pixel
    USE_CYCLE_BY_COLOR, // by every pixel of exactly that colour, to all eight bits
    USE_CYCLE_BY_INDEX, // only by pictures whose own palette has the whole range in that place
} color_use_t;

typedef struct {
    rgba_t color;
    color_use_t use;
    int first, count; // of the range that it belongs to; the count is 0 if there is none
} color_entry_t;

// Start it zeroed.
typedef struct {
    color_entry_t entries[COLOR_COUNT];
} colors_t;

// The 18 bits that the DAC keeps, red highest.
uint32_t color_dac(rgba_t color);

// Ranges come before any picture.
bool colors_add_range(colors_t *colors, color_use_t use, int first, int count, const rgba_t *values,
                      dc_error *error);
bool colors_add(colors_t *colors, rgba_t color, uint8_t *index, dc_error *error);
// Writes one palette index for each pixel.
bool colors_add_image(colors_t *colors, const image_t *image, uint8_t *indices, dc_error *error);
int colors_free_count(const colors_t *colors);

#endif
