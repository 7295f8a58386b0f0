/* BMP with the OS/2 and all Windows headers: 1 to 32 bits, bit fields, alpha, RLE4 and RLE8,
 * bottom-up or top-down. It leaves out BMPs that wrap a JPEG or a PNG, and OS/2's own codings. */
#include "pack/image_formats.h"

#include <string.h>

enum { AT_PIXELS_OFFSET = 10, FILE_HEADER_SIZE = 14 };
/* Offsets within the second header, which opens with its own size. */
enum { AT_CORE_WIDTH = 4, AT_CORE_HEIGHT = 6, AT_CORE_BITS = 10 };
enum { AT_WIDTH = 4, AT_HEIGHT = 8, AT_BITS = 14, AT_CODING = 16, AT_COLOURS = 32, AT_MASKS = 40 };
enum { CORE_SIZE = 12, INFO_SIZE = 40, ALPHA_INFO_SIZE = 56, OS2_INFO_SIZE = 64 };
enum { PLAIN = 0, RLE8 = 1, RLE4 = 2, BIT_FIELDS = 3, ALPHA_BIT_FIELDS = 6 };
enum { END_OF_ROW, END_OF_PICTURE, SKIP };
enum { RED, GREEN, BLUE, ALPHA, CHANNELS };

typedef struct bmp_file {
    const uint8_t *data;
    size_t size, pixels_at;
    uint32_t header_size, coding, colours, masks[CHANNELS];
    int64_t width, height; /* a negative height means top-down */
    int bits;
} bmp_file;

static bool cut_short(dc_error *error) {
    return FAIL(error, "damaged BMP: the file is cut short");
}

static bool read_header(bmp_file *bmp, dc_error *error) {
    if (bmp->size < FILE_HEADER_SIZE + CORE_SIZE) {
        return cut_short(error);
    }
    const uint8_t *stored = bmp->data + FILE_HEADER_SIZE;
    bmp->pixels_at = little32(bmp->data + AT_PIXELS_OFFSET);
    bmp->header_size = little32(stored);
    if (bmp->header_size > bmp->size - FILE_HEADER_SIZE || bmp->pixels_at > bmp->size) {
        return cut_short(error);
    }
    if (bmp->header_size < CORE_SIZE || bmp->pixels_at < FILE_HEADER_SIZE + bmp->header_size) {
        return FAIL(error, "damaged BMP: the sizes in its header do not add up");
    }
    if (bmp->header_size == CORE_SIZE) {
        bmp->width = little16(stored + AT_CORE_WIDTH);
        bmp->height = little16(stored + AT_CORE_HEIGHT);
        bmp->bits = (int)little16(stored + AT_CORE_BITS);
        return true;
    }
    /* OS/2 may stop its header early, and the fields left out are zero. */
    uint8_t header[INFO_SIZE] = {0};
    memcpy(header, stored, bmp->header_size < INFO_SIZE ? bmp->header_size : INFO_SIZE);
    bmp->width = (int32_t)little32(header + AT_WIDTH);
    bmp->height = (int32_t)little32(header + AT_HEIGHT);
    bmp->bits = (int)little16(header + AT_BITS);
    bmp->coding = little32(header + AT_CODING);
    bmp->colours = little32(header + AT_COLOURS);
    return true;
}

static bool is_supported(const bmp_file *bmp) {
    const int bits = bmp->bits;
    switch (bmp->coding) {
    case PLAIN: return bits == 1 || bits == 2 || bits == 4 || (bits && bits <= 32 && bits % 8 == 0);
    case RLE8: return bits == 8;
    case RLE4: return bits == 4;
    case BIT_FIELDS:
    case ALPHA_BIT_FIELDS: return (bits == 16 || bits == 32) && bmp->header_size != OS2_INFO_SIZE;
    default: return false;
    }
}

static bool read_masks(bmp_file *bmp, dc_error *error) {
    static const uint32_t masks16[CHANNELS] = {0x7c00, 0x03e0, 0x001f, 0};
    static const uint32_t masks32[CHANNELS] = {0xff0000, 0x00ff00, 0x0000ff, 0xff000000};
    if (bmp->coding == PLAIN) {
        memcpy(bmp->masks, bmp->bits == 16 ? masks16 : masks32, sizeof bmp->masks);
        return true;
    }
    const bool alpha = bmp->coding == ALPHA_BIT_FIELDS || bmp->header_size >= ALPHA_INFO_SIZE;
    for (int i = 0; i < (alpha ? CHANNELS : ALPHA); i++) {
        const size_t at = FILE_HEADER_SIZE + AT_MASKS + i * sizeof(uint32_t);
        if (at + sizeof(uint32_t) > bmp->size) {
            return cut_short(error);
        }
        bmp->masks[i] = little32(bmp->data + at);
    }
    return true;
}

static void read_palette(const bmp_file *bmp, pack_image *image) {
    const size_t start = FILE_HEADER_SIZE + bmp->header_size;
    const size_t step = bmp->header_size == CORE_SIZE ? 3 : 4;
    size_t count = (size_t)1 << bmp->bits;
    if (bmp->colours != 0 && bmp->colours < count) {
        count = bmp->colours;
    }
    if ((bmp->pixels_at - start) / step < count) {
        count = (bmp->pixels_at - start) / step;
    }
    image->palette_size = (int)count;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *colour = bmp->data + start + i * step;
        image->palette[i] = (rgba){colour[2], colour[1], colour[0], UINT8_MAX};
    }
}

static int row_start(const bmp_file *bmp, const pack_image *image, int row) {
    return (bmp->height < 0 ? row : image->height - 1 - row) * image->width;
}

static uint8_t channel(uint32_t pixel, uint32_t mask) {
    return mask ? ((uint64_t)(pixel & mask) * UINT8_MAX + mask / 2) / mask : 0;
}

static rgba true_colour_pixel(const bmp_file *bmp, const uint8_t *row, int x) {
    const int bytes = bmp->bits / 8;
    uint32_t pixel = 0;
    for (int i = 0; i < bytes; i++) {
        pixel |= (uint32_t)row[x * bytes + i] << (8 * i);
    }
    return (rgba){channel(pixel, bmp->masks[RED]), channel(pixel, bmp->masks[GREEN]),
                  channel(pixel, bmp->masks[BLUE]), channel(pixel, bmp->masks[ALPHA])};
}

/* Programs that know no alpha leave it zero everywhere. */
static void drop_unused_alpha(pack_image *image) {
    const int count = image->width * image->height;
    for (int i = 0; i < count; i++) {
        if (image->pixels[i].alpha != 0) {
            return;
        }
    }
    for (int i = 0; i < count; i++) {
        image->pixels[i].alpha = UINT8_MAX;
    }
}

static bool read_rows(const bmp_file *bmp, pack_image *image, dc_error *error) {
    const size_t used = ((size_t)image->width * bmp->bits + 7) / 8;
    const size_t stride = (used + 3) / 4 * 4;
    if (stride * (image->height - 1) + used > bmp->size - bmp->pixels_at) {
        return cut_short(error);
    }
    for (int y = 0; y < image->height; y++) {
        const uint8_t *row = bmp->data + bmp->pixels_at + y * stride;
        const int start = row_start(bmp, image, y);
        for (int x = 0; x < image->width; x++) {
            if (image->indices) {
                image->indices[start + x] = packed_pixel(row, x, bmp->bits);
            } else {
                image->pixels[start + x] = true_colour_pixel(bmp, row, x);
            }
        }
    }
    return true;
}

/* Pixels that the runs skip keep index 0. Encoders may run on into a row's padding. */
static bool read_runs(const bmp_file *bmp, pack_image *image, dc_error *error) {
    const uint8_t *next = bmp->data + bmp->pixels_at;
    const uint8_t *end = bmp->data + bmp->size;
    int64_t x = 0;
    for (int y = 0; y < image->height;) {
        if (end - next < 2) {
            return (y == image->height - 1 && x >= image->width) || cut_short(error);
        }
        const bool repeats = next[0] != 0;
        const int count = repeats ? next[0] : next[1];
        const uint8_t *value = &next[1];
        next += 2;
        if (!repeats && count == END_OF_PICTURE) {
            break;
        }
        if (!repeats && count == END_OF_ROW) {
            x = 0;
            y++;
            continue;
        }
        /* A skip's two distances take one word, as two literal pixels would. */
        const int operand_bytes = repeats ? 0 : (count * bmp->bits + 15) / 16 * 2;
        if (end - next < operand_bytes) {
            return cut_short(error);
        }
        if (!repeats && count == SKIP) {
            x += next[0];
            y += next[1];
        } else {
            for (int i = 0; i < count && x < image->width; i++, x++) {
                image->indices[row_start(bmp, image, y) + x] =
                    repeats ? packed_pixel(value, i % (8 / bmp->bits), bmp->bits)
                            : packed_pixel(next, i, bmp->bits);
            }
        }
        next += operand_bytes;
    }
    return true;
}

bool image_decode_bmp(const uint8_t *data, size_t size, pack_image *image, dc_error *error) {
    bmp_file bmp = {.data = data, .size = size};
    if (!read_header(&bmp, error)) {
        return false;
    }
    if (!is_supported(&bmp)) {
        return FAIL(error, "a BMP of %d bits with compression %u is unknown; save it as PNG",
                    bmp.bits, bmp.coding);
    }
    const bool indexed = bmp.bits <= 8;
    if (!image_allocate(image, bmp.width, bmp.height < 0 ? -bmp.height : bmp.height, indexed,
                        error)) {
        return false;
    }
    if (indexed) {
        read_palette(&bmp, image);
        return bmp.coding == PLAIN ? read_rows(&bmp, image, error) : read_runs(&bmp, image, error);
    }
    if (!read_masks(&bmp, error) || !read_rows(&bmp, image, error)) {
        return false;
    }
    drop_unused_alpha(image);
    return true;
}
