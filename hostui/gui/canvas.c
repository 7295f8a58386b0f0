/* Drawing is in software, so that it looks the same on every display and in the tests. */
#include "gui/canvas.h"

#include "util/memory.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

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
typedef uint32_t quad __attribute__((vector_size(16)));
typedef uint16_t channels __attribute__((vector_size(16)));
enum { QUAD = sizeof(quad) / sizeof(uint32_t) };

static quad load_quad(const uint32_t *pixels) {
    quad loaded;
    memcpy(&loaded, pixels, sizeof loaded);
    return loaded;
}

static void store_quad(uint32_t *pixels, quad stored) {
    memcpy(pixels, &stored, sizeof stored);
}

static quad repeated(uint32_t value) {
    return (quad){value, value, value, value};
}

/* A weight of colour_mix's, in both halves of a pixel. */
static uint32_t paired(uint32_t weight) {
    return weight << 16 | weight;
}

static quad mix_quads(quad a, quad b, quad paired_weights) {
    const channels left = (channels)a;
    const channels right = (channels)b;
    const channels weight = (channels)paired_weights;
    const channels rest = 256 - weight;
    const channels low = ((left & 0xFF) * rest + (right & 0xFF) * weight) >> 8;
    return (quad)(low | (((left >> 8) * rest + (right >> 8) * weight) & 0xFF00));
}

/* The C library fills with the widest stores that the host has. */
void pixels_fill(uint32_t *pixels, int count, uint32_t colour) {
    _Static_assert(sizeof(wchar_t) == sizeof *pixels, "a wide character is a pixel");
    wmemset((wchar_t *)pixels, (wchar_t)colour, (size_t)count);
}

void pixels_tint(uint32_t *pixels, int count, uint32_t colour, uint32_t weight) {
    int x = 0;
    for (; x + QUAD <= count; x += QUAD) {
        store_quad(pixels + x,
                   mix_quads(load_quad(pixels + x), repeated(colour), repeated(paired(weight))));
    }
    for (; x < count; x++) {
        pixels[x] = colour_mix(pixels[x], colour, weight);
    }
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

/* ---- Tiles: each holds the colour of all its pixels, or MIXED ---- */

enum { TILE_WIDTH = 32, TILE_HEIGHT = 8, MIXED = 1 << 24 };

static int tiles_across(const canvas *target) {
    return (target->width + TILE_WIDTH - 1) / TILE_WIDTH;
}

void canvas_resize(canvas *target, int width, int height) {
    if (target->width != width || target->height != height) {
        canvas_free(target);
        target->width = width;
        target->height = height;
        target->pixels = allocate((size_t)width * height * sizeof(uint32_t));
        target->tiles =
            allocate((size_t)tiles_across(target) * (height / TILE_HEIGHT + 1) * sizeof(uint32_t));
    }
}

void canvas_free(canvas *target) {
    free(target->pixels);
    free(target->tiles);
}

/* The tiles that some pixels touch. */
static rect tiles_under(rect box) {
    if (box.w == 0 || box.h == 0) {
        return (rect){0};
    }
    const int left = box.x / TILE_WIDTH;
    const int top = box.y / TILE_HEIGHT;
    return (rect){left, top, (box.x + box.w - 1) / TILE_WIDTH - left + 1,
                  (box.y + box.h - 1) / TILE_HEIGHT - top + 1};
}

/* visible_pixels, for whatever draws there in more than one colour. */
static rect pixels_to_mix(const canvas *target, rect area) {
    const rect box = visible_pixels(target, area);
    const rect tiles = tiles_under(box);
    for (int y = tiles.y; target->tiles && y < tiles.y + tiles.h; y++) {
        pixels_fill(target->tiles + y * tiles_across(target) + tiles.x, tiles.w, MIXED);
    }
    return box;
}

/* ---- Shapes ---- */

static void fill_pixels(const canvas *target, rect box, uint32_t colour) {
    for (int y = 0; y < box.h; y++) {
        pixels_fill(pixel_at(target, box.x, box.y + y), box.w, colour);
    }
}

/* Fills what `box` covers of a run of tiles in one row. */
static void fill_tiles(const canvas *target, rect box, int start, int end, int y, uint32_t colour) {
    const rect run = {start * TILE_WIDTH, y * TILE_HEIGHT, (end - start) * TILE_WIDTH, TILE_HEIGHT};
    const rect part = rect_overlap(run, box);
    uint32_t *known = target->tiles + y * tiles_across(target);
    fill_pixels(target, part, colour);
    pixels_fill(known + start, end - start, part.h == run.h ? colour : MIXED);
    if (part.x != run.x) {
        known[start] = MIXED;
    }
    if (part.x + part.w != run.x + run.w) {
        known[end - 1] = MIXED;
    }
}

void canvas_fill(const canvas *target, rect area, uint32_t colour) {
    const rect box = visible_pixels(target, area);
    if (!target->tiles) {
        fill_pixels(target, box, colour);
        return;
    }
    const rect tiles = tiles_under(box);
    for (int y = tiles.y; y < tiles.y + tiles.h; y++) {
        const uint32_t *known = target->tiles + y * tiles_across(target);
        for (int x = tiles.x; x < tiles.x + tiles.w; x++) {
            const int start = x;
            while (x < tiles.x + tiles.w && known[x] != colour) {
                x++;
            }
            if (x > start) {
                fill_tiles(target, box, start, x, y, colour);
            }
        }
    }
}

void canvas_fill_around(const canvas *target, rect area, rect hole, uint32_t colour) {
    hole = rect_overlap(hole, area);
    canvas_fill(target, cut_top(&area, hole.y - area.y), colour);
    canvas_fill(target, cut_bottom(&area, area.h - hole.h), colour);
    canvas_fill(target, cut_left(&area, hole.x - area.x), colour);
    canvas_fill(target, cut_right(&area, area.w - hole.w), colour);
}

void canvas_tint(const canvas *target, rect area, uint32_t colour, uint32_t weight) {
    const rect box = pixels_to_mix(target, area);
    for (int y = 0; y < box.h; y++) {
        pixels_tint(pixel_at(target, box.x, box.y + y), box.w, colour, weight);
    }
}

void canvas_outline(const canvas *target, rect area, uint32_t colour) {
    canvas_fill_around(target, area, rect_inset(area, 1, 1), colour);
}

void canvas_rounded(const canvas *target, rect area, uint32_t colour) {
    canvas_fill(target, rect_inset(area, 0, 2), colour);
    for (int inset = 2; inset > 0; inset--) {
        canvas_fill(target, rect_inset(cut_top(&area, 1), inset, 0), colour);
        canvas_fill(target, rect_inset(cut_bottom(&area, 1), inset, 0), colour);
    }
}

/* ---- Text ---- */

/* For a glyph that is neither clipped nor scaled. */
static void draw_plain_glyph(const canvas *target, int x, int y, const uint8_t *rows,
                             uint32_t colour) {
    static const quad COLUMNS[GLYPH_WIDTH / QUAD] = {{0x80, 0x40, 0x20, 0x10}, {8, 4, 2, 1}};
    const size_t pitch = (size_t)target->width;
    uint32_t *line = pixel_at(target, x, y);
    for (size_t row = 0; row < GLYPH_HEIGHT; row++) {
        const quad bits = repeated(rows[row]);
        for (size_t i = 0; i < COUNT_OF(COLUMNS); i++) {
            uint32_t *at = line + row * pitch + i * QUAD;
            const quad paper = (quad)((bits & COLUMNS[i]) == 0);
            store_quad(at, (load_quad(at) & paper) | (repeated(colour) & ~paper));
        }
    }
}

static void draw_glyph(const canvas *target, int x, int y, const uint8_t *rows, uint32_t colour) {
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
    const rect box = pixels_to_mix(target, (rect){x, y, length * GLYPH_WIDTH, GLYPH_HEIGHT});
    const bool is_plain =
        target->scale == 1 && box.w == length * GLYPH_WIDTH && box.h == GLYPH_HEIGHT;
    for (int i = 0; i < length; i++) {
        const uint8_t *rows = target->font + (uint8_t)text[i] * GLYPH_HEIGHT;
        if (text[i] != ' ' && text[i] != '\t') {
            (is_plain ? draw_plain_glyph : draw_glyph)(target, x + i * GLYPH_WIDTH, y, rows,
                                                       colour);
        }
    }
}

/* ---- Images ---- */

/* The one or two source pixels under a target pixel, and the share of the second. */
typedef struct sample {
    int first;
    int second;
    uint32_t weight;
} sample;

static inline sample sample_for(int position, int size, int source_size) {
    /* In 256ths of a source pixel. Division is much quicker in doubles, and as exact here. */
    const int start = (int)((double)position * source_size * 256 / size);
    const int end = (int)((double)(position + 1) * source_size * 256 / size);
    const int first = start / 256;
    const int beyond = end - (first + 1) * 256;
    if (beyond <= 0) {
        return (sample){first, first, 0};
    }
    return (sample){first, first + 1, (uint32_t)(beyond * 256 / (end - start))};
}

/* The samples of four neighbouring pixels. */
typedef struct quad_sample {
    quad paired_weights;
    int first[QUAD];
    int second[QUAD];
} quad_sample;

/* Rows of an image at the target's width. It holds two, since a target row mixes no more. */
typedef struct stretcher {
    const image *picture;
    quad_sample *columns;
    int quads;
    uint32_t *rows[2];
    int latest;     /* which of `rows` */
    int latest_row; /* the image's row that it shows, or -1 */
} stretcher;

static quad gather(const uint32_t *source, const int at[QUAD]) {
    return (quad){source[at[0]], source[at[1]], source[at[2]], source[at[3]]};
}

/* Ask for rows from the top down. One that repeats the last, as most modes' do, is not redone. */
static const uint32_t *stretched_row(stretcher *s, int y) {
    const size_t width = (size_t)s->picture->width;
    const uint32_t *source = s->picture->pixels + y * width;
    const bool repeats =
        y == s->latest_row ||
        (s->latest_row >= 0 &&
         memcmp(source, s->picture->pixels + s->latest_row * width, width * sizeof *source) == 0);
    s->latest_row = y;
    s->latest ^= !repeats;
    uint32_t *row = s->rows[s->latest];
    const quad_sample *columns = s->columns;
    for (int i = 0, count = repeats ? 0 : s->quads; i < count; i++) {
        store_quad(row + i * QUAD,
                   mix_quads(gather(source, columns[i].first), gather(source, columns[i].second),
                             columns[i].paired_weights));
    }
    return row;
}

static void mix_rows(uint32_t *out, const uint32_t *a, const uint32_t *b, int count,
                     uint32_t weight) {
    if (a == b) {
        memcpy(out, a, count * sizeof *out);
        return;
    }
    int x = 0;
    for (; x + QUAD <= count; x += QUAD) {
        store_quad(out + x,
                   mix_quads(load_quad(a + x), load_quad(b + x), repeated(paired(weight))));
    }
    for (; x < count; x++) {
        out[x] = colour_mix(a[x], b[x], weight);
    }
}

void canvas_image(const canvas *target, rect area, const image *picture) {
    const rect whole = scaled(target, area);
    const rect box = pixels_to_mix(target, area);
    if (box.w == 0 || picture->width == 0 || picture->height == 0) {
        return;
    }
    const int quads = (box.w + QUAD - 1) / QUAD;
    uint32_t *rows = allocate(2 * quads * sizeof(quad));
    stretcher s = {.picture = picture,
                   .columns = allocate(quads * sizeof(quad_sample)),
                   .quads = quads,
                   .rows = {rows, rows + quads * QUAD},
                   .latest_row = -1};
    for (int x = 0; x < box.w; x++) {
        const sample column = sample_for(box.x + x - whole.x, whole.w, picture->width);
        s.columns[x / QUAD].first[x % QUAD] = column.first;
        s.columns[x / QUAD].second[x % QUAD] = column.second;
        s.columns[x / QUAD].paired_weights[x % QUAD] = paired(column.weight);
    }
    for (int y = box.y; y < box.y + box.h; y++) {
        const sample row = sample_for(y - whole.y, whole.h, picture->height);
        const uint32_t *upper = stretched_row(&s, row.first);
        mix_rows(pixel_at(target, box.x, y), upper, stretched_row(&s, row.second), box.w,
                 row.weight);
    }
    free(s.columns);
    free(rows);
}
