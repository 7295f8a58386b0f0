// The palette. Changes are queued, and the next retrace wait sends them while the beam is dark.
// What a slow machine cannot send in one retrace follows in the next.
#ifndef ENGINE_PALETTE_H
#define ENGINE_PALETTE_H

#include <engine/assets.h>

void palette_write(int first, int count, const rgb_t *colors);
// Includes what is still queued.
void palette_read(int first, int count, rgb_t *colors);
// Each colour moves `steps` entries up (down if negative), wrapping within the range.
void palette_rotate(int first, int count, int steps);

// These wait until the DAC has every colour.
void palette_load(const palette_t *palette);
void palette_fill(rgb_t color);
// From the present colours, over that many frames.
void palette_fade(const palette_t *to, int frames);
void palette_fade_to_color(rgb_t color, int frames);

// `part` of the way from one colour to the other, out of `whole`.
rgb_t rgb_mix(rgb_t from, rgb_t to, int part, int whole);

#endif
