/* Damaged state files, through dc_state_load: the headers, the board, and sections that are short
 * or absent. A load makes a machine and unpacks its memory, so section.c tries far more fields. */
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "damage.h"
#include "util/buffer.h"

/* A change belongs to the file's header, or to a section's header or its body. */
enum { HEADER = 24, SECTION_HEADER = 12, STORED_SIZE = 4, SIZE = 8 };

static uint32_t read_size(const uint8_t *bytes) {
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static void write_size(uint8_t *bytes, uLong size) {
    for (int i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(size >> 8 * i);
    }
}

static size_t section_bytes(const uint8_t *section) {
    return SECTION_HEADER + read_size(section + STORED_SIZE);
}

static void add_section(buffer *out, const uint8_t *section, damage d, unsigned part) {
    uint8_t header[SECTION_HEADER];
    memcpy(header, section, sizeof header);
    uint8_t *packed = NULL;
    uLongf stored_size = read_size(section + STORED_SIZE);
    uLongf size = read_size(section + SIZE);
    if (size > 0 && damage_touches(d, part + 1)) {
        uint8_t *body = allocate(size);
        uncompress(body, &size, section + SECTION_HEADER, stored_size);
        size = damage_apply(d, part + 1, body, size);
        stored_size = compressBound(size);
        packed = allocate(stored_size);
        compress2(packed, &stored_size, body, size, Z_NO_COMPRESSION);
        write_size(header + STORED_SIZE, stored_size);
        write_size(header + SIZE, size);
        free(body);
    }
    buffer_add(out, header, damage_apply(d, part, header, sizeof header));
    buffer_add(out, packed != NULL ? packed : section + SECTION_HEADER, stored_size);
    free(packed);
}

static bool load(dc_machine *m, const uint8_t *good, size_t good_size, const uint8_t *data,
                 size_t size) {
    damage d = {data, size, 1};
    for (size_t at = HEADER; at < good_size; at += section_bytes(good + at)) {
        d.parts += 2;
    }

    uint8_t header[HEADER];
    memcpy(header, good, sizeof header);
    buffer file = {0};
    buffer_add(&file, header, damage_apply(d, 0, header, sizeof header));
    for (size_t at = HEADER, part = 1; at < good_size; at += section_bytes(good + at), part += 2) {
        add_section(&file, good + at, d, (unsigned)part);
    }
    dc_error error = {0};
    const bool loaded = dc_state_load(m, (const uint8_t *)file.data, file.size, NULL, &error);
    if (!loaded) {
        fuzz_require_reason(&error);
    }
    buffer_free(&file);
    return loaded;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static dc_machine *m;
    static uint8_t *good;
    static size_t good_size;
    if (m == NULL) {
        m = damage_start();
        good = dc_state_save(m, &good_size, NULL);
        if (!load(m, good, good_size, NULL, 0)) {
            abort(); /* every input would be refused */
        }
    }
    if (load(m, good, good_size, data, size)) {
        damage_resume(m);
    }
    return 0;
}
