/* The statements that read a picture: bitmap, sheet (and offset), tiles and mask. */
#include "pack/statement.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { DEFAULT_TILE = 16, MAX_GAP = 255 };

typedef struct cell_grid {
    int width, height; /* of a cell */
    int margin, spacing;
    int columns, count;
} cell_grid;

static bool apply_key(const pack_statement *statement, pack_image *image, dc_error *error) {
    const char *colour_text = statement_option(statement, "key");
    rgba key = {0};
    int index = -1;
    if ((colour_text && !parse_colour(colour_text, &key, error)) ||
        !statement_number(statement, "key-index", 0, COLOUR_COUNT - 1, &index, error)) {
        return false;
    }
    if (index >= 0 && !image->indices) {
        return FAIL(error, "%s: it has no palette, so use key=RRGGBB rather than key-index",
                    statement_argument(statement, 1));
    }
    for (int i = 0; i < image->width * image->height; i++) {
        if ((colour_text && colour_dac(image->pixels[i]) == colour_dac(key)) ||
            (index >= 0 && image->indices[i] == index)) {
            image->pixels[i].alpha = 0;
        }
    }
    return true;
}

/* Free the image whatever the result. */
static bool read_picture(const pack_statement *statement, pack_image *image, dc_error *error) {
    return statement_read_image(statement, statement_argument(statement, 1), image, error) &&
           statement_check_size(statement, image->width, image->height, error) &&
           apply_key(statement, image, error);
}

static bool map_colours(const pack_statement *statement, const pack_image *image, uint8_t *indices,
                        dc_error *error) {
    return colours_add_image(&statement->bundle->colours, image, indices, error) ||
           FAIL(error, "%s: %s", statement_argument(statement, 1), error->text);
}

/* Returns the asset's room for one byte a pixel, or NULL. Free the image whatever the result. */
static uint8_t *read_whole(pack_statement *statement, pack_image *image, dc_error *error) {
    if (!read_picture(statement, image, error)) {
        return NULL;
    }
    statement->asset->width = image->width;
    statement->asset->height = image->height;
    return bundle_extend(statement->bundle, statement->asset, (size_t)image->width * image->height,
                         error);
}

bool pack_bitmap(pack_statement *statement, dc_error *error) {
    pack_image image;
    uint8_t *bytes = read_whole(statement, &image, error);
    const bool ok = bytes && map_colours(statement, &image, bytes, error);
    image_free(&image);
    return ok;
}

static bool fill_mask(const char *name, const pack_image *image, uint8_t *bytes, dc_error *error) {
    const int count = image->width * image->height;
    for (int i = 0; i < count; i++) {
        const rgba pixel = image->pixels[i];
        if (pixel.alpha < COLOUR_FIRST_OPAQUE_ALPHA) {
            continue;
        }
        if (pixel.red == pixel.green && pixel.green == pixel.blue) {
            bytes[i] = pixel.red;
            continue;
        }
        if (!image->indices) {
            return FAIL(error, "%s: pixel %d,%d is not grey; save a mask as grey or indexed", name,
                        i % image->width, i / image->width);
        }
        for (int j = 0; j < count; j++) {
            bytes[j] = image->pixels[j].alpha < COLOUR_FIRST_OPAQUE_ALPHA ? 0 : image->indices[j];
        }
        break;
    }
    return true;
}

bool pack_mask(pack_statement *statement, dc_error *error) {
    pack_image image;
    uint8_t *bytes = read_whole(statement, &image, error);
    const bool ok = bytes && fill_mask(statement_argument(statement, 1), &image, bytes, error);
    image_free(&image);
    return ok;
}

static bool read_grid(const pack_statement *statement, const pack_image *image, int limit,
                      cell_grid *grid, dc_error *error) {
    const char *name = statement_argument(statement, 1);
    grid->margin = grid->spacing = statement_option(statement, "border") ? 1 : 0;
    if (!statement_number(statement, "margin", 0, MAX_GAP, &grid->margin, error) ||
        !statement_number(statement, "spacing", 0, MAX_GAP, &grid->spacing, error) ||
        !statement_number(statement, "count", 1, limit, &grid->count, error)) {
        return false;
    }
    const int inner_width = image->width - 2 * grid->margin;
    const int inner_height = image->height - 2 * grid->margin;
    if (grid->width == 0) {
        if (grid->count > 1 && !statement_option(statement, "cell")) {
            return FAIL(error, "%d frames need cell=WIDTHxHEIGHT", grid->count);
        }
        grid->width = inner_width > 0 ? inner_width : 1;
        grid->height = inner_height > 0 ? inner_height : 1;
    }
    if (!statement_size(statement, "cell", &grid->width, &grid->height, error)) {
        return false;
    }
    const int step_x = grid->width + grid->spacing;
    const int step_y = grid->height + grid->spacing;
    grid->columns = (inner_width + grid->spacing) / step_x;
    const int rows = (inner_height + grid->spacing) / step_y;
    const int cells = grid->columns > 0 && rows > 0 ? grid->columns * rows : 0;
    if (cells == 0 || cells < grid->count) {
        return FAIL(error, "%s: wrong size: %dx%d holds %d cells of %dx%d, and %d are needed", name,
                    image->width, image->height, cells, grid->width, grid->height,
                    grid->count ? grid->count : 1);
    }
    if (grid->count != 0) {
        return true;
    }
    if (grid->columns * step_x - grid->spacing != inner_width ||
        rows * step_y - grid->spacing != inner_height) {
        return FAIL(error,
                    "%s: wrong size: %dx%d is not a whole number of %dx%d cells; mend cell=, add "
                    "border, or give count= to ignore the rest",
                    name, image->width, image->height, grid->width, grid->height);
    }
    grid->count = cells;
    return cells <= limit ||
           FAIL(error, "%s: it has %d cells, and the limit is %d; give count=", name, cells, limit);
}

/* Replaces the picture by its cells, one below another, so that borders take no palette entries. */
static void stack_cells(pack_image *image, const cell_grid *grid) {
    const size_t count = (size_t)grid->width * grid->height * grid->count;
    rgba *pixels = allocate(count * sizeof *pixels);
    uint8_t *indices = image->indices ? allocate(count) : NULL;
    for (int row = 0; row < grid->height * grid->count; row++) {
        const int cell = row / grid->height;
        const int x = grid->margin + cell % grid->columns * (grid->width + grid->spacing);
        const int y = grid->margin + cell / grid->columns * (grid->height + grid->spacing);
        const int from = (y + row % grid->height) * image->width + x;
        memcpy(&pixels[row * grid->width], &image->pixels[from], grid->width * sizeof *pixels);
        if (indices) {
            memcpy(&indices[row * grid->width], &image->indices[from], grid->width);
        }
    }
    free(image->pixels);
    free(image->indices);
    image->pixels = pixels;
    image->indices = indices;
    image->width = grid->width;
    image->height = grid->height * grid->count;
}

/* Sets the asset's cell size and count, and returns the cells' palette indices, or NULL.
 * A default size of 0 makes the whole picture one cell. */
static uint8_t *read_cells(pack_statement *statement, int default_size, int limit,
                           dc_error *error) {
    cell_grid grid = {.width = default_size, .height = default_size};
    pack_image image;
    uint8_t *cells = NULL;
    if (read_picture(statement, &image, error) &&
        read_grid(statement, &image, limit, &grid, error)) {
        stack_cells(&image, &grid);
        cells = allocate((size_t)image.width * image.height);
        if (!map_colours(statement, &image, cells, error)) {
            free(cells);
            cells = NULL;
        }
    }
    image_free(&image);
    statement->asset->width = grid.width;
    statement->asset->height = grid.height;
    statement->asset->count = grid.count;
    return cells;
}

bool pack_tiles(pack_statement *statement, dc_error *error) {
    pack_asset *tiles = statement->asset;
    uint8_t *cells = read_cells(statement, DEFAULT_TILE, ASSET_MAX_TILES, error);
    const size_t size = (size_t)tiles->width * tiles->height * tiles->count;
    uint8_t *bytes = cells ? bundle_extend(statement->bundle, tiles, size, error) : NULL;
    if (bytes) {
        memcpy(bytes, cells, size);
        tiles->drawn = tiles->count;
        for (int i = 0; i < tiles->count; i++) {
            tiles->tile_sources[i] = (uint8_t)i;
        }
    }
    free(cells);
    return bytes;
}

static bool parse_point(const char *text, int *x, int *y) {
    return parse_pair(text, ',', x, y) && abs(*x) <= IMAGE_MAX_SIDE / 2 &&
           abs(*y) <= IMAGE_MAX_SIDE / 2;
}

static bool read_origin(const pack_statement *statement, int *x, int *y, dc_error *error) {
    const char *text = statement_option(statement, "origin");
    if (!text || parse_point(text, x, y)) {
        return true;
    }
    const bool center = strcasecmp(text, "center") == 0 || strcasecmp(text, "centre") == 0;
    *x = statement->asset->width / 2;
    *y = center ? statement->asset->height / 2 : statement->asset->height;
    return center || strcasecmp(text, "bottom") == 0 ||
           FAIL(error, "origin must be center, bottom or a point such as 8,16, not \"%s\"", text);
}

/* The smallest box that holds every opaque pixel, with its offset from the cell's corner. */
static asset_frame trim(const uint8_t *cell, int width, int height) {
    int left = width;
    int top = height;
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            if (cell[y * width + x] != COLOUR_KEY) {
                left = x < left ? x : left;
                right = x >= right ? x + 1 : right;
                top = y < top ? y : top;
                bottom = y + 1;
            }
        }
    }
    return right ? (asset_frame){right - left, bottom - top, left, top} : (asset_frame){0};
}

static bool add_frames(pack_statement *statement, const uint8_t *cell, dc_error *error) {
    pack_asset *sheet = statement->asset;
    int origin_x = 0;
    int origin_y = 0;
    if (!read_origin(statement, &origin_x, &origin_y, error)) {
        return false;
    }
    sheet->frames = allocate(sheet->count * sizeof *sheet->frames);
    for (int i = 0; i < sheet->count; i++, cell += sheet->width * sheet->height) {
        asset_frame frame = statement_option(statement, "whole")
                                ? (asset_frame){sheet->width, sheet->height, 0, 0}
                                : trim(cell, sheet->width, sheet->height);
        uint8_t *bytes =
            bundle_extend(statement->bundle, sheet, (size_t)frame.width * frame.height, error);
        if (!bytes) {
            return false;
        }
        for (int y = 0; y < frame.height; y++) {
            memcpy(&bytes[y * frame.width],
                   &cell[(frame.offset_y + y) * sheet->width + frame.offset_x], frame.width);
        }
        frame.offset_x -= origin_x;
        frame.offset_y -= origin_y;
        sheet->frames[i] = frame;
    }
    return true;
}

bool pack_sheet(pack_statement *statement, dc_error *error) {
    uint8_t *cells = read_cells(statement, 0, ASSET_MAX_FRAMES, error);
    const bool ok = cells && add_frames(statement, cells, error);
    free(cells);
    return ok;
}

bool pack_offset(pack_statement *statement, dc_error *error) {
    const pack_asset *sheet =
        bundle_find(statement->bundle, ASSET_SHEET, statement_argument(statement, 0), error);
    const char *move = statement_argument(statement, 2);
    int index = 0;
    int x = 0;
    int y = 0;
    if (!sheet || !parse_number("the frame", statement_argument(statement, 1), 0, sheet->count - 1,
                                &index, error)) {
        return false;
    }
    if (!parse_point(move, &x, &y)) {
        return FAIL(error, "\"%s\" is not a move such as -1,3", move);
    }
    asset_frame *frame = &sheet->frames[index];
    frame->offset_x += x;
    frame->offset_y += y;
    return (abs(frame->offset_x) <= INT16_MAX && abs(frame->offset_y) <= INT16_MAX) ||
           FAIL(error, "the frame is now over %d pixels from its origin", INT16_MAX);
}
