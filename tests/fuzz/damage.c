/* Changes to a state, and the machine that it is saved from and loaded into. */
#include "damage.h"

#include <stdlib.h>
#include <string.h>

/* The bytes of a change. */
enum { PART, KIND, OFFSET_LOW, OFFSET_HIGH, VALUE, CHANGE_BYTES };

/* The bits of its kind. Fields lie at the ends of a section, and bulk data between them. */
enum { FAR_IN = 1, FROM_THE_END = 2, WIDTH_SHIFT = 2 };

enum { MOST_CHANGES = 8, KEY_A = 0x1E, KEY_UP = DC_KEY_EXTENDED | 0x48 };

dc_machine *damage_start(void) {
    dc_machine *m = fuzz_load("seeds/worker.com");
    if (m == NULL || !fuzz_run(m, 2000000, UINT32_MAX)) {
        abort();
    }
    fuzz_set_drawing(m, true);
    dc_send(m, (dc_input){.kind = DC_INPUT_KEY_DOWN, .code = KEY_UP});
    fuzz_run(m, 50000, UINT32_MAX);
    dc_send(m, (dc_input){.clock = dc_count(m).clocks + 5000, .kind = DC_INPUT_MOUSE_TO, .x = 9});
    return m;
}

/* The first change after `change`, which is NULL at first, that belongs to the part; or NULL. */
static const uint8_t *next_change(damage d, unsigned part, const uint8_t *change) {
    for (size_t i = change != NULL ? (size_t)(change - d.data) / CHANGE_BYTES + 1 : 0;
         i < d.size / CHANGE_BYTES && i < MOST_CHANGES; i++) {
        if (d.data[i * CHANGE_BYTES + PART] % d.parts == part) {
            return d.data + i * CHANGE_BYTES;
        }
    }
    return NULL;
}

bool damage_touches(damage d, unsigned part) {
    return next_change(d, part, NULL) != NULL;
}

size_t damage_apply(damage d, unsigned part, uint8_t *bytes, size_t size) {
    static const size_t widths[] = {1, 1, 1, 1, 2, 4, 8, 0}; /* 0 cuts the part short */
    for (const uint8_t *c = NULL; size > 0 && (c = next_change(d, part, c)) != NULL;) {
        const size_t distance =
            (c[OFFSET_LOW] | (c[KIND] & FAR_IN ? c[OFFSET_HIGH] << 8 : 0)) % size;
        const size_t at = c[KIND] & FROM_THE_END ? size - 1 - distance : distance;
        const size_t width = widths[(c[KIND] >> WIDTH_SHIFT) % FUZZ_COUNT(widths)];
        memset(bytes + at, c[VALUE], width < size - at ? width : size - at);
        size = width != 0 ? size : at;
    }
    return size;
}

void damage_resume(dc_machine *m) {
    /* The state chooses the speed, and the beam's work goes by time. */
    const dc_clock clocks = dc_clocks_in(m, 1500000);
    dc_send(m, (dc_input){.kind = DC_INPUT_KEY_DOWN, .code = KEY_A});
    dc_send(m, (dc_input){.kind = DC_INPUT_MOUSE_BY, .x = 9, .y = -9});
    fuzz_run(m, clocks, 1000);
    size_t file = 0;
    while (dc_unkept_file(m, file) != NULL) {
        file++;
    }
}
