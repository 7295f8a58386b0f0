// 256-colour PCX: a header, run-length rows, and a palette at the end.
#include <engine/fixed.h>
#include <engine/pcx.h>
#include <engine/surface.h>

enum { PCX_MAGIC = 10, HEADER_SIZE = 128, PALETTE_MARK = 12, TRAILER_SIZE = 769, RUN = 0xC0 };

typedef struct {
    uint8_t magic, version, encoding, bits;
    uint16_t left, top, right, bottom;
    uint8_t unused[53];
    uint8_t planes;
    uint16_t row_bytes;
} header_t;

// Runs may cross the ends of rows, whose padding is dropped. False if the data ends early.
static bool decode_rows(const header_t *header, far_t next, far_t end, const bitmap_t *picture) {
    int repeats = 0;
    uint8_t value = 0;
    for (int y = 0; y < picture->height; y++) {
        far_t row = picture->pixels + y * picture->width;
        for (int x = 0; x < header->row_bytes; x++) {
            while (repeats == 0) {
                value = far_read8(next++);
                repeats = 1;
                if (value >= RUN && header->encoding) {
                    repeats = value - RUN;
                    value = far_read8(next++);
                }
                if (next > end) {
                    return false;
                }
            }
            repeats--;
            if (x < picture->width) {
                far_write8(row + x, value);
            }
        }
    }
    return true;
}

pcx_result_t pcx_decode(const blob_t *file, bitmap_t *picture, palette_t *palette) {
    *picture = (bitmap_t){0};
    header_t header;
    if (file->size < HEADER_SIZE) {
        return PCX_DAMAGED;
    }
    far_read(&header, file->data, sizeof header);
    if (header.magic != PCX_MAGIC || header.encoding > 1 || header.bits != 8 ||
        header.planes != 1) {
        return PCX_UNSUPPORTED;
    }
    int width = header.right - header.left + 1;
    int height = header.bottom - header.top + 1;
    far_t trailer = file->data + file->size - TRAILER_SIZE;
    if (width < 1 || height < 1 || header.row_bytes < width ||
        file->size < HEADER_SIZE + TRAILER_SIZE || far_read8(trailer) != PALETTE_MARK) {
        return PCX_DAMAGED;
    }
    if (!bitmap_create(picture, width, height)) {
        return PCX_NO_MEMORY;
    }
    if (!decode_rows(&header, file->data + HEADER_SIZE, trailer, picture)) {
        bitmap_destroy(picture);
        return PCX_DAMAGED;
    }
    for (size_t i = 0; palette && i < sizeof *palette; i++) {
        ((uint8_t *)palette)[i] = far_read8(trailer + 1 + i) >> 2;
    }
    return PCX_OK;
}
