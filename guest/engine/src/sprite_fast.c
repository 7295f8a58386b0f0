// The fast forms of a keyed sprite. One far block holds a header and, for each strip:
// - runs: a table of where each row starts, then the rows. A row is runs of (column, length,
//   pixels), and ends with a column of END_OF_ROW.
// - code, unless the sprite is large: x86 that stores the pixels as immediates.
#include "sample.h"

// The header: the layout's shift, whether there is code, the offset of each strip's runs, and a
// segment:offset pointer to each strip's code.
enum { HEADER_SHIFT = 0, HEADER_COMPILED = 2, HEADER_RUNS = 4, HEADER_CODE = 12, HEADER_SIZE = 28 };
enum { END_OF_ROW = INT16_MAX, SEGMENT_SIZE = 0x10000, MOST_COMPILED_PIXELS = 64 * 64 };

enum {
    X86_ADD_DI_BX = 0xDF01,
    X86_OPERAND_SIZE = 0x66,
    X86_MOV_BYTE = 0xC6,
    X86_MOV_WORD = 0xC7,
    X86_RETF = 0xCB,
    X86_AT_DI_8 = 0x45,
    X86_AT_DI_16 = 0x85,
};

// Everything is built twice: with no block, to learn the size, and then in earnest.
typedef struct {
    far_t block;
    uint32_t size;
    const bitmap_t *image;
    int shift, strip;
    int width; // of the strip
    far_t row; // its first pixel in the present row
} builder_t;

static void patch(const builder_t *builder, uint32_t at, unsigned word) {
    if (builder->block) {
        far_write16(builder->block + at, word);
    }
}

static void emit(builder_t *builder, uint32_t value, int bytes) {
    for (int i = 0; builder->block && i < bytes; i++) {
        far_write8(builder->block + builder->size + i, value >> 8 * i);
    }
    builder->size += bytes;
}

static uint8_t pixel(const builder_t *builder, int column) {
    return far_read8(builder->row + (column << builder->shift));
}

static void emit_pixels(builder_t *builder, int column, int count) {
    for (int i = 0; builder->block && i < count; i++) {
        far_write8(builder->block + builder->size + i, pixel(builder, column + i));
    }
    builder->size += count;
}

static void emit_run(builder_t *builder, int column, int length) {
    emit(builder, (uint32_t)length << 16 | column, 4);
    emit_pixels(builder, column, length);
}

static void emit_stores(builder_t *builder, int column, int length) {
    while (length > 0) {
        int bytes = length >= 4 ? 4 : int_min(length, 2);
        bool near = column <= INT8_MAX;
        emit(builder, X86_OPERAND_SIZE, bytes == 4);
        emit(builder, bytes == 1 ? X86_MOV_BYTE : X86_MOV_WORD, 1);
        emit(builder, near ? X86_AT_DI_8 : X86_AT_DI_16, 1);
        emit(builder, column, near ? 1 : 2);
        emit_pixels(builder, column, bytes);
        column += bytes;
        length -= bytes;
    }
}

static void for_each_run(builder_t *builder, int y, void (*visit)(builder_t *, int, int)) {
    builder->row = builder->image->pixels + y * builder->image->width + builder->strip;
    for (int column = 0; column < builder->width; column++) {
        int first = column;
        while (column < builder->width && pixel(builder, column) != COLOR_KEY) {
            column++;
        }
        if (column > first) {
            visit(builder, first, column - first);
        }
    }
}

static void build_strip(builder_t *builder) {
    const bitmap_t *image = builder->image;
    uint32_t table = builder->size;
    patch(builder, HEADER_RUNS + 2 * builder->strip, table);
    builder->size += 2 * image->height;
    for (int y = 0; y < image->height; y++) {
        patch(builder, table + 2 * y, builder->size);
        for_each_run(builder, y, emit_run);
        emit(builder, END_OF_ROW, 2);
    }

    int pixels = image->width * image->height;
    bool compiled = pixels > 0 && pixels <= MOST_COMPILED_PIXELS;
    patch(builder, HEADER_COMPILED, compiled);
    patch(builder, HEADER_CODE + 4 * builder->strip, builder->size);
    patch(builder, HEADER_CODE + 4 * builder->strip + 2, builder->block >> 4);
    for (int y = 0; compiled && y < image->height; y++) {
        for_each_run(builder, y, emit_stores);
        emit(builder, X86_ADD_DI_BX, y + 1 < image->height ? 2 : 0);
    }
    emit(builder, X86_RETF, compiled);
}

static uint32_t build(far_t block, const bitmap_t *image, int shift) {
    builder_t builder = {.block = block, .size = HEADER_SIZE, .image = image, .shift = shift};
    patch(&builder, HEADER_SHIFT, shift);
    for (; builder.strip < 1 << shift; builder.strip++) {
        builder.width = blit_strip_width(image->width, builder.strip, shift);
        build_strip(&builder);
    }
    return builder.size;
}

// Not inlined, so that the common case below keeps its registers.
static __attribute__((noinline)) void draw_runs(surface_t *surface, far_t fast, const rect_t *box) {
    rect_t area = *box;
    if (!blit_claim(surface, &area)) {
        return;
    }
    int shift = blit_shift(surface);
    for (int i = 0; i < int_min(1 << shift, area.width); i++) {
        int column = area.x + i - box->x;
        int strip = column & ((1 << shift) - 1);
        loop_job_t job;
        job.to = blit_to(surface, area.x + i, area.y);
        job.from = fast;
        job.to_pitch = surface->pitch;
        job.width = blit_strip_width(area.width, i, shift);
        job.height = area.height;
        job.u = column >> shift;
        job.value = far_read16(fast + HEADER_RUNS + 2 * strip) + 2 * (area.y - box->y);
        sprite_loop_runs(&job);
    }
}

static bool draw_fast(surface_t *surface, far_t fast, const rect_t *box) {
    uint32_t header = far_read32(fast + HEADER_SHIFT);
    if ((uint16_t)header != blit_shift(surface)) {
        return false;
    }
    // The code neither clips nor leaves its segment.
    const rect_t *clip = &surface->clip;
    if (!(header >> 8 * HEADER_COMPILED) || box->x < clip->x || box->y < clip->y ||
        box->x + box->width > clip->x + clip->width ||
        box->y + box->height > clip->y + clip->height ||
        box->height * surface->pitch > SEGMENT_SIZE - 32) {
        draw_runs(surface, fast, box);
        return true;
    }
    if (surface->on_draw) {
        surface->on_draw(surface, box);
    }
    far_t row = surface->pixels + (far_t)box->y * surface->pitch;
    if (surface->planar) {
        sprite_loop_code_planes(4 * row + box->x, fast, surface->pitch);
    } else {
        sprite_loop_code(row + box->x, fast, surface->pitch);
    }
    return true;
}

bool sprite_prepare(sprite_t *sprite, const surface_t *like) {
    far_t old = sprite->fast;
    sprite->fast = 0;
    far_free(old);
    uint32_t size = build(0, &sprite->image, blit_shift(like));
    far_t block = size < SEGMENT_SIZE ? far_alloc(size) : 0;
    if (!block) {
        return false;
    }
    build(block, &sprite->image, blit_shift(like));
    sprite_fast_draw = draw_fast;
    sprite->fast = block;
    return true;
}

bool sheet_prepare(const sheet_t *sheet, const surface_t *like) {
    bool prepared = true;
    for (int i = 0; i < sheet->count; i++) {
        prepared &= sprite_prepare(&sheet->frames[i], like);
    }
    return prepared;
}
