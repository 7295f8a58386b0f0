/* PCX: 2 to 16 colours in planes or packed, 256 colours, grey, and true colour with or without
 * alpha. Four-colour files are read with the header's colours, not as CGA palette codes. */
#include "pack/image_formats.h"

#include <stdlib.h>
#include <string.h>

enum {
    AT_VERSION = 1,
    AT_ENCODING = 2,
    AT_BITS = 3,
    AT_LEFT = 4,
    AT_TOP = 6,
    AT_RIGHT = 8,
    AT_BOTTOM = 10,
    AT_PALETTE = 16,
    AT_PLANES = 65,
    AT_PLANE_BYTES = 66,
    AT_PALETTE_KIND = 68,
    HEADER_SIZE = 128,
};
enum { VERSION_OLDEST = 0, VERSION_NO_PALETTE = 3, VERSION_NEWEST = 5 };
enum { RUN_MARK = 0xc0, PALETTE_MARK = 0x0c, PALETTE_KIND_GREY = 2 };
enum { TRAILER_SIZE = 1 + 3 * IMAGE_PALETTE_SIZE };

typedef struct pcx_reader {
    int bits, planes, plane_bytes;
    bool compressed;
    const uint8_t *next, *end;
    int run; /* some programs let a run go on into the next row */
    uint8_t value;
} pcx_reader;

static bool read_row(pcx_reader *pcx, uint8_t *row) {
    for (int i = 0; i < pcx->planes * pcx->plane_bytes; i++) {
        while (pcx->run == 0) {
            pcx->run = 1;
            if (pcx->next < pcx->end && pcx->compressed && *pcx->next >= RUN_MARK) {
                pcx->run = *pcx->next++ - RUN_MARK;
            }
            if (pcx->next == pcx->end) {
                return false;
            }
            pcx->value = *pcx->next++;
        }
        row[i] = pcx->value;
        pcx->run--;
    }
    return true;
}

static void store_row(const pcx_reader *pcx, const uint8_t *row, pack_image *image, int y) {
    for (int x = 0; x < image->width; x++) {
        uint8_t parts[4] = {0, 0, 0, UINT8_MAX};
        for (int plane = 0; plane < pcx->planes; plane++) {
            parts[plane] = packed_pixel(row + plane * pcx->plane_bytes, x, pcx->bits);
        }
        const int at = y * image->width + x;
        if (!image->indices) {
            image->pixels[at] = (rgba){parts[0], parts[1], parts[2], parts[3]};
            continue;
        }
        for (int plane = 0; plane < pcx->planes; plane++) {
            image->indices[at] |= parts[plane] << plane;
        }
    }
}

static bool read_rows(pcx_reader *pcx, pack_image *image, dc_error *error) {
    uint8_t *row = allocate(pcx->planes * pcx->plane_bytes);
    int y = 0;
    for (; y < image->height && read_row(pcx, row); y++) {
        store_row(pcx, row, image, y);
    }
    free(row);
    return y == image->height || FAIL(error, "damaged PCX: the file is cut short in row %d", y);
}

static void copy_palette(pack_image *image, const uint8_t *colours) {
    for (int i = 0; i < image->palette_size; i++, colours += 3) {
        image->palette[i] = (rgba){colours[0], colours[1], colours[2], UINT8_MAX};
    }
}

static void make_grey_palette(pack_image *image) {
    for (int i = 0; i < image->palette_size; i++) {
        const uint8_t level = i * UINT8_MAX / (image->palette_size - 1);
        image->palette[i] = (rgba){level, level, level, UINT8_MAX};
    }
}

static void make_ega_palette(pack_image *image) {
    enum { BROWN = 6, THIRD = 0x55 };
    for (int i = 0; i < image->palette_size; i++) {
        const int bright = i >> 3;
        const int green = i == BROWN ? 1 : (i & 2) + bright;
        image->palette[i] = (rgba){((i >> 1 & 2) + bright) * THIRD, green * THIRD,
                                   ((i << 1 & 2) + bright) * THIRD, UINT8_MAX};
    }
}

static void read_small_palette(const uint8_t *header, pack_image *image) {
    const uint8_t *colours = header + AT_PALETTE;
    const bool absent =
        header[AT_VERSION] == VERSION_OLDEST || header[AT_VERSION] == VERSION_NO_PALETTE;
    /* Black-and-white files often leave their two colours blank. */
    if (image->palette_size == 2 && (absent || memcmp(colours, colours + 3, 3) == 0)) {
        make_grey_palette(image);
    } else if (absent) {
        make_ega_palette(image);
    } else {
        copy_palette(image, colours);
    }
}

/* It follows the pixels, and should end the file. Some files have padding before it, some after. */
static bool read_large_palette(const pcx_reader *pcx, const uint8_t *header, pack_image *image,
                               dc_error *error) {
    const bool room = pcx->end - pcx->next >= TRAILER_SIZE;
    if (room && *pcx->next == PALETTE_MARK) {
        copy_palette(image, pcx->next + 1);
    } else if (room && pcx->end[-TRAILER_SIZE] == PALETTE_MARK) {
        copy_palette(image, pcx->end - TRAILER_SIZE + 1);
    } else if (pcx->next == pcx->end && header[AT_PALETTE_KIND] == PALETTE_KIND_GREY) {
        make_grey_palette(image);
    } else {
        return FAIL(error, "damaged PCX: the palette at its end is missing or cut short");
    }
    return true;
}

bool image_decode_pcx(const uint8_t *data, size_t size, pack_image *image, dc_error *error) {
    if (size > AT_ENCODING && (data[AT_VERSION] > VERSION_NEWEST || data[AT_ENCODING] > 1)) {
        return FAIL(error, "this is not a PNG, PCX or BMP picture");
    }
    if (size < HEADER_SIZE) {
        return FAIL(error, "damaged PCX: the header is cut short");
    }
    pcx_reader pcx = {.bits = data[AT_BITS],
                      .planes = data[AT_PLANES],
                      .plane_bytes = (int)little16(data + AT_PLANE_BYTES),
                      .compressed = data[AT_ENCODING] != 0,
                      .next = data + HEADER_SIZE,
                      .end = data + size};
    const bool true_colour = pcx.bits == 8 && (pcx.planes == 3 || pcx.planes == 4);
    const bool planar = pcx.bits == 1 && pcx.planes >= 1 && pcx.planes <= 4;
    const bool packed = pcx.planes == 1 && (pcx.bits == 2 || pcx.bits == 4 || pcx.bits == 8);
    if (!true_colour && !planar && !packed) {
        return FAIL(error, "a PCX with %d planes of %d bits is unknown; save it with 256 colours",
                    pcx.planes, pcx.bits);
    }
    if (!image_allocate(image, (int64_t)little16(data + AT_RIGHT) - little16(data + AT_LEFT) + 1,
                        (int64_t)little16(data + AT_BOTTOM) - little16(data + AT_TOP) + 1,
                        !true_colour, error)) {
        return false;
    }
    if (pcx.plane_bytes * 8 < image->width * pcx.bits) {
        return FAIL(error, "damaged PCX: rows of %d bytes cannot hold %d pixels", pcx.plane_bytes,
                    image->width);
    }
    if (!read_rows(&pcx, image, error)) {
        return false;
    }
    if (true_colour) {
        return true;
    }
    image->palette_size = 1 << (pcx.bits * pcx.planes);
    if (image->palette_size == IMAGE_PALETTE_SIZE) {
        return read_large_palette(&pcx, data, image, error);
    }
    read_small_palette(data, image);
    return true;
}
