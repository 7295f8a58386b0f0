// Pixels, lines, rectangles and opaque copies, all clipped.
#ifndef ENGINE_DRAW_H
#define ENGINE_DRAW_H

#include <engine/surface.h>

void draw_pixel(surface_t *surface, int x, int y, uint8_t color);
// 0 outside the surface.
uint8_t read_pixel(const surface_t *surface, int x, int y);
// Both ends are drawn.
void draw_line(surface_t *surface, int x0, int y0, int x1, int y1, uint8_t color);
void draw_fill(surface_t *surface, rect_t area, uint8_t color);
void draw_outline(surface_t *surface, rect_t area, uint8_t color);
// Fills the clip rectangle.
void draw_clear(surface_t *surface, uint8_t color);

// Copies `part` of `from` to (x, y). The two areas must not overlap. Between unchained surfaces it
// goes through the latches if both left edges and the width are multiples of 4.
void draw_copy(surface_t *to, int x, int y, const surface_t *from, rect_t part);

void bitmap_put(surface_t *surface, int x, int y, const bitmap_t *bitmap);
void bitmap_put_part(surface_t *surface, int x, int y, const bitmap_t *bitmap, rect_t part);
// Fills the bitmap with the pixels whose top left corner is (x, y).
void bitmap_get(const surface_t *surface, int x, int y, const bitmap_t *bitmap);

// A tile that the set does not have is drawn as its first.
void tile_put(surface_t *surface, int x, int y, const tileset_t *tiles, int tile);

#endif
