// Collisions between sprites.
#include <engine/collide.h>

static rect_t box_of(const placed_t *placed) {
    return sprite_box(placed->sprite, placed->x, placed->y, placed->flags);
}

bool collide_boxes(const placed_t *a, const placed_t *b, int percent) {
    rect_t first = box_of(a);
    rect_t second = box_of(b);
    // Most pairs are far apart, and shrinking takes divisions.
    if (percent <= 100 && !rect_overlap(&first, &second)) {
        return false;
    }
    first = rect_shrunk(first, percent);
    second = rect_shrunk(second, percent);
    return rect_overlap(&first, &second);
}

// (x, y) lies inside `box`, the sprite's own.
static bool draws_at(const placed_t *placed, const rect_t *box, int x, int y) {
    int column = placed->flags & SPRITE_MIRROR ? box->x + box->width - 1 - x : x - box->x;
    return placed->flags & SPRITE_OPAQUE ||
           far_read8(placed->sprite->image.pixels + (y - box->y) * box->width + column) !=
               COLOR_KEY;
}

bool collide_pixels(const placed_t *a, const placed_t *b) {
    rect_t first = box_of(a);
    rect_t second = box_of(b);
    rect_t both = first;
    if (!rect_clip(&both, &second)) {
        return false;
    }
    for (int y = both.y; y < both.y + both.height; y++) {
        for (int x = both.x; x < both.x + both.width; x++) {
            if (draws_at(a, &first, x, y) && draws_at(b, &second, x, y)) {
                return true;
            }
        }
    }
    return false;
}
