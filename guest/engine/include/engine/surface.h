// Something to draw on: a buffer in RAM, the mode 13h screen, or a page of an unchained mode.
// Every drawing function takes any of them.
#ifndef ENGINE_SURFACE_H
#define ENGINE_SURFACE_H

#include <engine/assets.h>
#include <engine/rect.h>

typedef struct surface surface_t;

struct surface {
    far_t pixels; // where (0, 0) is, or would be
    int pitch;    // bytes from one row to the next
    bool planar;  // unchained: pixel x is in plane x % 4, at byte x / 4
    rect_t bounds;
    rect_t clip; // drawing stays inside; set it with surface_clip()
    // If set, hears of each area before it is drawn on. The double buffer and the scroller use it.
    void (*on_draw)(surface_t *surface, const rect_t *area);
};

// Draws into the bitmap's own pixels.
surface_t surface_of_bitmap(const bitmap_t *bitmap);
// An area of unchained video memory, starting `offset` bytes in. The width is a multiple of 4.
surface_t surface_of_planes(unsigned offset, int width, int height);

// NULL lifts the limit.
void surface_clip(surface_t *surface, const rect_t *area);

// Allocates a bitmap filled with colour 0. False if there is no room.
bool bitmap_create(bitmap_t *bitmap, int width, int height);
void bitmap_destroy(bitmap_t *bitmap);

#endif
