// Rectangles.
#include <engine/fixed.h>
#include <engine/rect.h>

bool rect_overlap(const rect_t *a, const rect_t *b) {
    return a->x < b->x + b->width && b->x < a->x + a->width && a->y < b->y + b->height &&
           b->y < a->y + a->height && !rect_empty(a) && !rect_empty(b);
}

bool rect_clip(rect_t *rect, const rect_t *limit) {
    int right = int_min(rect->x + rect->width, limit->x + limit->width);
    int bottom = int_min(rect->y + rect->height, limit->y + limit->height);
    rect->x = int_max(rect->x, limit->x);
    rect->y = int_max(rect->y, limit->y);
    rect->width = right - rect->x;
    rect->height = bottom - rect->y;
    return !rect_empty(rect);
}

void rect_cover(rect_t *rect, const rect_t *other) {
    int right = int_max(rect->x + rect->width, other->x + other->width);
    int bottom = int_max(rect->y + rect->height, other->y + other->height);
    rect->x = int_min(rect->x, other->x);
    rect->y = int_min(rect->y, other->y);
    rect->width = right - rect->x;
    rect->height = bottom - rect->y;
}

rect_t rect_shrunk(rect_t rect, int percent) {
    int inset_x = rect.width * (100 - percent) / 200;
    int inset_y = rect.height * (100 - percent) / 200;
    return (rect_t){rect.x + inset_x, rect.y + inset_y, rect.width - 2 * inset_x,
                    rect.height - 2 * inset_y};
}
