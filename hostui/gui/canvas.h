/* Drawing into 0xRRGGBB pixels. Coordinates are logical: one is `scale` pixels each way. Text is
 * in code page 437. */
#ifndef GUI_CANVAS_H
#define GUI_CANVAS_H

#include <stdbool.h>
#include <stdint.h>

enum { GLYPH_WIDTH = 8, GLYPH_HEIGHT = 14 };

typedef struct rect {
    int x;
    int y;
    int w;
    int h;
} rect;

/* Each takes a strip off one side of `from`, and returns it. */
rect cut_top(rect *from, int height);
rect cut_bottom(rect *from, int height);
rect cut_left(rect *from, int width);
rect cut_right(rect *from, int width);

rect rect_inset(rect area, int x, int y);
rect rect_overlap(rect a, rect b);
bool rect_holds(rect area, int x, int y);

/* The largest rectangle of that shape, centred in `area`. */
rect rect_fit(rect area, int width, int height);

static inline int clamp(int value, int low, int high) {
    return value > high ? (high > low ? high : low) : value < low ? low : value;
}

typedef struct canvas {
    uint32_t *pixels;
    int width; /* in pixels */
    int height;
    int scale;
    rect clip;
    const uint8_t *font; /* 256 glyphs of GLYPH_HEIGHT rows */
    uint32_t *tiles;     /* NULL, or see canvas_resize */
} canvas;

/* Gives a canvas, which starts zeroed, pixels of its own that only these functions may write. It
 * then knows which tiles are all of one colour, and does not fill them with that colour again:
 * most of a large window is background, and writing it takes longer than drawing the rest. */
void canvas_resize(canvas *target, int width, int height);
void canvas_free(canvas *target);

/* Pixels of a panel's own. Start with a zeroed one, and free `pixels`. */
typedef struct image {
    uint32_t *pixels;
    int width;
    int height;
} image;

void image_resize(image *picture, int width, int height);

/* `weight` is the share of `b`, from 0 to 256. */
static inline uint32_t colour_mix(uint32_t a, uint32_t b, uint32_t weight) {
    const uint32_t red_blue = (a & 0xFF00FF) * (256 - weight) + (b & 0xFF00FF) * weight;
    const uint32_t green = (a & 0xFF00) * (256 - weight) + (b & 0xFF00) * weight;
    return (red_blue >> 8 & 0xFF00FF) | (green >> 8 & 0xFF00);
}

void pixels_fill(uint32_t *pixels, int count, uint32_t colour);
void pixels_tint(uint32_t *pixels, int count, uint32_t colour, uint32_t weight);

void canvas_fill(const canvas *target, rect area, uint32_t colour);
void canvas_fill_around(const canvas *target, rect area, rect hole, uint32_t colour);
void canvas_tint(const canvas *target, rect area, uint32_t colour, uint32_t weight);
void canvas_outline(const canvas *target, rect area, uint32_t colour);
void canvas_rounded(const canvas *target, rect area, uint32_t colour);
void canvas_text(const canvas *target, int x, int y, const char *text, int length, uint32_t colour);

/* Stretches the image over `area`. Its pixels stay sharp, and are all of one size to the eye. */
void canvas_image(const canvas *target, rect area, const image *picture);

#endif
