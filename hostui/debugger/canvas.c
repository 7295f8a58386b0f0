/* The debugger draws in software, so that it looks the same on every display and in its tests. */
#include "debugger/canvas.h"

#include "util/memory.h"

#include <stdlib.h>
#include <string.h>

rect cut_top(rect *from, int height) {
    const rect strip = {from->x, from->y, from->w, clamp(height, 0, from->h)};
    from->y += strip.h;
    from->h -= strip.h;
    return strip;
}

rect cut_bottom(rect *from, int height) {
    height = clamp(height, 0, from->h);
    from->h -= height;
    return (rect){from->x, from->y + from->h, from->w, height};
}

rect cut_left(rect *from, int width) {
    const rect strip = {from->x, from->y, clamp(width, 0, from->w), from->h};
    from->x += strip.w;
    from->w -= strip.w;
    return strip;
}

rect cut_right(rect *from, int width) {
    width = clamp(width, 0, from->w);
    from->w -= width;
    return (rect){from->x + from->w, from->y, width, from->h};
}

rect rect_inset(rect area, int x, int y) {
    return (rect){area.x + x, area.y + y, area.w > 2 * x ? area.w - 2 * x : 0,
                  area.h > 2 * y ? area.h - 2 * y : 0};
}

rect rect_overlap(rect a, rect b) {
    const int left = clamp(a.x, b.x, b.x + b.w);
    const int top = clamp(a.y, b.y, b.y + b.h);
    return (rect){left, top, clamp(a.x + a.w, left, b.x + b.w) - left,
                  clamp(a.y + a.h, top, b.y + b.h) - top};
}

bool rect_holds(rect area, int x, int y) {
    return x >= area.x && x < area.x + area.w && y >= area.y && y < area.y + area.h;
}

rect rect_fit(rect area, int width, int height) {
    const int w = clamp(area.h * width / height, 1, area.w);
    const int h = clamp(area.w * height / width, 1, area.h);
    return (rect){area.x + (area.w - w) / 2, area.y + (area.h - h) / 2, w, h};
}

void image_resize(image *picture, int width, int height) {
    if (picture->width != width || picture->height != height) {
        free(picture->pixels);
        *picture = (image){allocate((size_t)width * height * sizeof(uint32_t)), width, height};
    }
}

/* Four pixels at a time, which the compiler does with vector instructions. */
typedef uint16_t channels __attribute__((vector_size(16)));
enum { PIXELS_AT_ONCE = sizeof(channels) / sizeof(uint32_t) };

static void mix_four(uint32_t *out, const uint32_t *a, const uint32_t *b, uint16_t weight) {
    channels left;
    channels right;
    memcpy(&left, a, sizeof left);
    memcpy(&right, b, sizeof right);
    const uint16_t rest = 256 - weight;
    const channels low = ((left & 0xFF) * rest + (right & 0xFF) * weight) >> 8;
    const channels mixed = low | (((left >> 8) * rest + (right >> 8) * weight) & 0xFF00);
    memcpy(out, &mixed, sizeof mixed);
}

/* With a `stride` of 0, `b` is PIXELS_AT_ONCE copies of one colour. */
static void mix_rows(uint32_t *out, const uint32_t *a, const uint32_t *b, int stride, int count,
                     uint32_t weight) {
    int x = 0;
    for (; x + PIXELS_AT_ONCE <= count; x += PIXELS_AT_ONCE) {
        mix_four(out + x, a + x, b + x * stride, (uint16_t)weight);
    }
    for (; x < count; x++) {
        out[x] = colour_mix(a[x], b[x * stride], weight);
    }
}

void pixels_tint(uint32_t *pixels, int count, uint32_t colour, uint32_t weight) {
    const uint32_t colours[PIXELS_AT_ONCE] = {colour, colour, colour, colour};
    mix_rows(pixels, pixels, colours, 0, count, weight);
}

static rect scaled(const canvas *target, rect area) {
    const int scale = target->scale;
    return (rect){area.x * scale, area.y * scale, area.w * scale, area.h * scale};
}

static rect visible_pixels(const canvas *target, rect area) {
    return rect_overlap(scaled(target, rect_overlap(area, target->clip)),
                        (rect){0, 0, target->width, target->height});
}

static uint32_t *pixel_at(const canvas *target, int x, int y) {
    return target->pixels + (size_t)y * target->width + x;
}

void canvas_fill(const canvas *target, rect area, uint32_t colour) {
    const rect box = visible_pixels(target, area);
    if (box.h == 0) {
        return;
    }
    uint32_t *first = pixel_at(target, box.x, box.y);
    for (int x = 0; x < box.w; x++) {
        first[x] = colour;
    }
    for (int y = 1; y < box.h; y++) {
        memcpy(pixel_at(target, box.x, box.y + y), first, box.w * sizeof *first);
    }
}

void canvas_tint(const canvas *target, rect area, uint32_t colour, uint32_t weight) {
    const rect box = visible_pixels(target, area);
    for (int y = 0; y < box.h; y++) {
        pixels_tint(pixel_at(target, box.x, box.y + y), box.w, colour, weight);
    }
}

void canvas_outline(const canvas *target, rect area, uint32_t colour) {
    canvas_fill(target, cut_top(&area, 1), colour);
    canvas_fill(target, cut_bottom(&area, 1), colour);
    canvas_fill(target, cut_left(&area, 1), colour);
    canvas_fill(target, cut_right(&area, 1), colour);
}

void canvas_rounded(const canvas *target, rect area, uint32_t colour) {
    canvas_fill(target, rect_inset(area, 0, 2), colour);
    for (int inset = 2; inset > 0; inset--) {
        canvas_fill(target, rect_inset(cut_top(&area, 1), inset, 0), colour);
        canvas_fill(target, rect_inset(cut_bottom(&area, 1), inset, 0), colour);
    }
}

static void draw_glyph(const canvas *target, int x, int y, uint8_t code, uint32_t colour) {
    const uint8_t *rows = target->font + code * GLYPH_HEIGHT;
    const int scale = target->scale;
    const rect box = visible_pixels(target, (rect){x, y, GLYPH_WIDTH, GLYPH_HEIGHT});
    for (int row = box.y; row < box.y + box.h; row++) {
        unsigned bits = rows[row / scale - y];
        uint32_t *line = pixel_at(target, 0, row);
        for (int left = (x + GLYPH_WIDTH - 1) * scale; bits; bits >>= 1, left -= scale) {
            if ((bits & 1) && left >= box.x && left + scale <= box.x + box.w) {
                for (int i = 0; i < scale; i++) {
                    line[left + i] = colour;
                }
            }
        }
    }
}

void canvas_text(const canvas *target, int x, int y, const char *text, int length,
                 uint32_t colour) {
    for (int i = 0; i < length; i++) {
        if (text[i] != ' ' && text[i] != '\t') {
            draw_glyph(target, x + i * GLYPH_WIDTH, y, (uint8_t)text[i], colour);
        }
    }
}

/* The one or two source pixels under a target pixel, and the share of the second. */
typedef struct sample {
    int first;
    int second;
    uint32_t weight;
} sample;

static sample sample_for(int position, int size, int source_size) {
    const int64_t start = (int64_t)position * source_size * 256 / size;
    const int64_t end = (int64_t)(position + 1) * source_size * 256 / size;
    const int first = (int)(start / 256);
    const int64_t beyond = end - (int64_t)(first + 1) * 256;
    if (beyond <= 0) {
        return (sample){first, first, 0};
    }
    return (sample){first, first + 1, (uint32_t)(beyond * 256 / (end - start))};
}

static void stretch_row(const image *picture, int y, const sample *columns, int count,
                        uint32_t *row) {
    const uint32_t *source = picture->pixels + (size_t)y * picture->width;
    for (int x = 0; x < count; x++) {
        row[x] = colour_mix(source[columns[x].first], source[columns[x].second], columns[x].weight);
    }
}

/* Most modes scan each row twice. */
static bool repeats_row(const image *picture, int y) {
    const uint32_t *row = picture->pixels + (size_t)y * picture->width;
    return y > 0 && memcmp(row, row - picture->width, picture->width * sizeof *row) == 0;
}

void canvas_image(const canvas *target, rect area, const image *picture) {
    const rect whole = scaled(target, area);
    const rect box = visible_pixels(target, area);
    if (box.w == 0 || picture->width == 0 || picture->height == 0) {
        return;
    }
    sample *columns = allocate(box.w * sizeof *columns);
    for (int x = 0; x < box.w; x++) {
        columns[x] = sample_for(box.x + x - whole.x, whole.w, picture->width);
    }
    /* An even and an odd source row, stretched: neighbours never compete for a place. */
    uint32_t *stretched = allocate(2 * box.w * sizeof *stretched);
    int held[2] = {-1, -1};
    for (int y = box.y; y < box.y + box.h; y++) {
        const sample rows = sample_for(y - whole.y, whole.h, picture->height);
        for (int row = rows.first; row <= rows.second; row++) {
            if (held[row & 1] != row) {
                held[row & 1] = row;
                uint32_t *own = stretched + (row & 1) * box.w;
                if (held[~row & 1] == row - 1 && repeats_row(picture, row)) {
                    memcpy(own, stretched + (~row & 1) * box.w, box.w * sizeof *own);
                } else {
                    stretch_row(picture, row, columns, box.w, own);
                }
            }
        }
        const uint32_t *upper = stretched + (rows.first & 1) * box.w;
        const uint32_t *lower = stretched + (rows.second & 1) * box.w;
        mix_rows(pixel_at(target, box.x, y), upper, lower, 1, box.w, rows.weight);
    }
    free(stretched);
    free(columns);
}
