/* Gives each colour its entry: ranges where the manifest says, the rest in order of appearance. */
#include "pack/colors.h"

#include <stdlib.h>

enum { DAC_COLORS = 1 << 18, NONE = -1 };

/* What is known of one DAC colour while a picture is mapped. */
typedef struct color_lookup {
    uint8_t shared; /* its entry, or 0 */
    bool may_cycle;
    bool left_out; /* the palette was full */
} color_lookup;

uint32_t color_dac(rgba color) {
    return (uint32_t)(color.red >> 2) << 12 | (uint32_t)(color.green >> 2) << 6 | color.blue >> 2;
}

bool colors_add_range(shared_colors *colors, color_use use, int first, int count,
                      const rgba *values, dc_error *error) {
    if (first == COLOR_KEY && (use == USE_CYCLE_BY_COLOR || use == USE_CYCLE_BY_INDEX)) {
        return FAIL(error, "entry 0 is the transparent key and cannot cycle; start at 1");
    }
    for (int i = 0; i < count; i++) {
        color_entry *entry = &colors->entries[first + i];
        if (entry->use != USE_FREE) {
            return FAIL(error, "entry %d already belongs to the range %d-%d", first + i,
                        entry->first, entry->first + entry->count - 1);
        }
        *entry = (color_entry){values[i], use, first, count};
    }
    return true;
}

int colors_free_count(const shared_colors *colors) {
    int count = 0;
    for (int i = COLOR_KEY + 1; i < COLOR_COUNT; i++) {
        count += colors->entries[i].use == USE_FREE;
    }
    return count;
}

static int find_or_take(shared_colors *colors, rgba color) {
    int lowest_free = NONE;
    for (int i = COLOR_KEY + 1; i < COLOR_COUNT; i++) {
        const color_entry *entry = &colors->entries[i];
        if (entry->use == USE_SHARED && color_dac(entry->color) == color_dac(color)) {
            return i;
        }
        if (entry->use == USE_FREE && lowest_free == NONE) {
            lowest_free = i;
        }
    }
    if (lowest_free != NONE) {
        colors->entries[lowest_free] = (color_entry){.color = color, .use = USE_SHARED};
    }
    return lowest_free;
}

bool colors_add(shared_colors *colors, rgba color, uint8_t *index, dc_error *error) {
    const int found = find_or_take(colors, color);
    *index = (uint8_t)found;
    return found != NONE || FAIL(error, "too many colours: the palette has no entry left");
}

/* True if the picture was painted with this entry's whole range in place, so that its indices
 * there mean what ours do, even where two entries hold the same colour. */
static bool keeps_index(const shared_colors *colors, const pack_image *image, int index) {
    const color_entry *entry = &colors->entries[index];
    if (!image->indices || entry->count == 0 || entry->use == USE_RESERVED || index == COLOR_KEY ||
        entry->first + entry->count > image->palette_size) {
        return false;
    }
    for (int i = entry->first; i < entry->first + entry->count; i++) {
        if (color_dac(image->palette[i]) != color_dac(colors->entries[i].color)) {
            return false;
        }
    }
    return true;
}

static int find_cycling(const shared_colors *colors, const bool *kept, rgba color) {
    for (int i = 0; i < COLOR_COUNT; i++) {
        const color_entry *entry = &colors->entries[i];
        if (entry->use == USE_CYCLE_BY_COLOR && !kept[i] && entry->color.red == color.red &&
            entry->color.green == color.green && entry->color.blue == color.blue) {
            return i;
        }
    }
    return NONE;
}

/* Returns how many colours found no entry. */
static int map_pixels(shared_colors *colors, const pack_image *image, uint8_t *indices,
                      color_lookup *lookup) {
    bool kept[COLOR_COUNT];
    for (int i = 0; i < COLOR_COUNT; i++) {
        kept[i] = keeps_index(colors, image, i);
        if (colors->entries[i].use == USE_CYCLE_BY_COLOR) {
            lookup[color_dac(colors->entries[i].color)].may_cycle = true;
        }
    }
    int left_out = 0;
    for (int i = 0; i < image->width * image->height; i++) {
        const rgba pixel = image->pixels[i];
        color_lookup *known = &lookup[color_dac(pixel)];
        int index = NONE;
        if (pixel.alpha < COLOR_FIRST_OPAQUE_ALPHA) {
            index = COLOR_KEY;
        } else if (image->indices && kept[image->indices[i]]) {
            index = image->indices[i];
        } else if (known->may_cycle) {
            index = find_cycling(colors, kept, pixel);
        }
        if (index == NONE && known->shared == 0 && !known->left_out) {
            const int taken = find_or_take(colors, pixel);
            known->left_out = taken == NONE;
            known->shared = known->left_out ? 0 : taken;
            left_out += known->left_out;
        }
        indices[i] = index == NONE ? known->shared : index;
    }
    return left_out;
}

bool colors_add_image(shared_colors *colors, const pack_image *image, uint8_t *indices,
                      dc_error *error) {
    color_lookup *lookup = allocate(DAC_COLORS * sizeof *lookup);
    const int room = colors_free_count(colors);
    const int left_out = map_pixels(colors, image, indices, lookup);
    free(lookup);
    return left_out == 0 ||
           FAIL(error,
                "too many colours: it adds %d, and the palette has room for %d; reduce its "
                "colours, or paint it with those of the other pictures",
                room + left_out, room);
}
