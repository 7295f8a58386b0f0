// Scaled sprites, and sprites behind a mask.
#include "sample.h"

static int scaled(int length, fixed_t scale) {
    return (int)(((int64_t)length * scale + FIXED_ONE / 2) >> 16);
}

rect_t sprite_box_scaled(const placed_t *placed, fixed_t scale) {
    const sprite_t *sprite = placed->sprite;
    int left = scaled(sprite->offset_x, scale);
    int right = scaled(sprite->offset_x + sprite->image.width, scale);
    int top = scaled(sprite->offset_y, scale);
    int bottom = scaled(sprite->offset_y + sprite->image.height, scale);
    return (rect_t){placed->flags & SPRITE_MIRROR ? placed->x - right : placed->x + left,
                    placed->y + top, right - left, bottom - top};
}

void sprite_draw_masked(surface_t *surface, const placed_t *placed, fixed_t scale,
                        const mask_t *mask, uint8_t depth) {
    rect_t box = sprite_box_scaled(placed, scale);
    sample_t sample = {&placed->sprite->image, box, box, placed->flags, mask, depth};
    if (mask) {
        rect_clip(&sample.area, &(rect_t){0, 0, mask->width, mask->height});
    }
    if (blit_claim(surface, &sample.area)) {
        sample_draw(surface, &sample);
    }
}

void sprite_draw_scaled(surface_t *surface, const placed_t *placed, fixed_t scale) {
    sprite_draw_masked(surface, placed, scale, NULL, 0);
}
