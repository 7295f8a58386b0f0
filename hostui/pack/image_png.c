/* PNG of every colour type and depth, through libpng. Gamma and colour profiles are ignored: the
 * numbers that the artist picked are the colours. */
#include "pack/image_formats.h"

#include <png.h>
#include <string.h>

typedef struct byte_source {
    const uint8_t *next;
    size_t left;
} byte_source;

static void read_bytes(png_structp png, png_bytep bytes, size_t count) {
    byte_source *source = png_get_io_ptr(png);
    if (count > source->left) {
        png_error(png, "the file is cut short");
    }
    memcpy(bytes, source->next, count);
    source->next += count;
    source->left -= count;
}

static void on_error(png_structp png, png_const_charp cause) {
    error_printf(png_get_error_ptr(png), "damaged PNG: %s", cause);
    png_longjmp(png, 1);
}

/* Warnings are about chunks that do not change the pixels. */
static void on_warning(png_structp png, png_const_charp cause) {
    (void)png;
    (void)cause;
}

static void read_palette(png_structp png, png_infop info, pack_image *image) {
    png_colorp colours = NULL;
    png_bytep alphas = NULL;
    int alpha_count = 0;
    png_get_PLTE(png, info, &colours, &image->palette_size);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < image->palette_size; i++) {
        image->palette[i] = (rgba){colours[i].red, colours[i].green, colours[i].blue,
                                   i < alpha_count ? alphas[i] : UINT8_MAX};
    }
}

static bool read_picture(png_structp png, png_infop info, pack_image *image, dc_error *error) {
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    const bool indexed = png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE;
    if (!image_allocate(image, png_get_image_width(png, info), png_get_image_height(png, info),
                        indexed, error)) {
        return false;
    }
    if (indexed) {
        read_palette(png, info, image);
        png_set_packing(png);
    } else {
        png_set_expand(png);
        png_set_strip_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    }
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (int y = 0; y < image->height; y++) {
            const int start = y * image->width;
            png_read_row(png, indexed ? &image->indices[start] : (png_bytep)&image->pixels[start],
                         NULL);
        }
    }
    return true;
}

static bool read_guarded(png_structp png, png_infop info, pack_image *image, dc_error *error) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    return read_picture(png, info, image, error);
}

bool image_decode_png(const uint8_t *data, size_t size, pack_image *image, dc_error *error) {
    byte_source source = {data, size};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &source, read_bytes);
    const bool ok = info ? read_guarded(png, info, image, error) : FAIL(error, "out of memory");
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}
