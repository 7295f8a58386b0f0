/* The palette that all of a pack's pictures share. Colours are told apart as the DAC does, by the
 * top six bits of each component. Entry 0 is the key, which no opaque pixel gets. */
#ifndef PACK_COLORS_H
#define PACK_COLORS_H

#include "pack/image.h"

enum { COLOR_COUNT = 256, COLOR_KEY = 0, COLOR_FIRST_OPAQUE_ALPHA = 128 };

typedef enum color_use {
    USE_FREE,
    USE_SHARED,         /* by every pixel of that colour */
    USE_RESERVED,       /* by no pixel */
    USE_CYCLE_BY_COLOR, /* by every pixel of exactly that colour, to all eight bits */
    USE_CYCLE_BY_INDEX, /* only by pictures whose own palette has the whole range in that place */
} color_use;

typedef struct color_entry {
    rgba color;
    color_use use;
    int first, count; /* of the range that it belongs to; the count is 0 if there is none */
} color_entry;

/* Start it zeroed. */
typedef struct shared_colors {
    color_entry entries[COLOR_COUNT];
} shared_colors;

/* The 18 bits that the DAC keeps, red highest. */
uint32_t color_dac(rgba color);

/* Ranges come before any picture. */
bool colors_add_range(shared_colors *colors, color_use use, int first, int count,
                      const rgba *values, dc_error *error);
bool colors_add(shared_colors *colors, rgba color, uint8_t *index, dc_error *error);
/* Writes one palette index for each pixel. */
bool colors_add_image(shared_colors *colors, const pack_image *image, uint8_t *indices,
                      dc_error *error);
int colors_free_count(const shared_colors *colors);

#endif
