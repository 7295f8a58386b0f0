// Rectangles. One with no width or no height is empty, and overlaps nothing.
#ifndef ENGINE_RECT_H
#define ENGINE_RECT_H

#include <stdbool.h>

typedef struct {
    int x, y, width, height;
} rect_t;

typedef struct {
    int x, y;
} point_t;

static inline bool rect_empty(const rect_t *rect) {
    return rect->width <= 0 || rect->height <= 0;
}

static inline bool rect_contains(const rect_t *rect, int x, int y) {
    return x >= rect->x && y >= rect->y && x < rect->x + rect->width && y < rect->y + rect->height;
}

bool rect_overlap(const rect_t *a, const rect_t *b);
// Cuts `rect` down to its part inside `limit`. False if that is empty.
bool rect_clip(rect_t *rect, const rect_t *limit);
// Grows `rect` to cover `other` too. Neither may be empty.
void rect_cover(rect_t *rect, const rect_t *other);
// The same centre, with each side `percent` of its length.
rect_t rect_shrunk(rect_t rect, int percent);

#endif
