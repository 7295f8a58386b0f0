/* Damaged states. A section's checksum would stop nearly all damage at the door, so the input is
 * also read as changes to the inside of a good state's sections, which are then packed again. */
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "fuzz.h"
#include "util/buffer.h"

enum { HEADER = 24, SECTION_HEADER = 12, CHANGE = 4 };

static uint32_t read_size(const uint8_t *bytes) {
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static void add_size(buffer *out, uLong size) {
    for (int i = 0; i < 4; i++) {
        buffer_add_byte(out, (uint8_t)(size >> 8 * i));
    }
}

/* A change is a section's number, an offset and a new byte. A section with none is copied. */
static void add_section(buffer *out, const uint8_t *section, unsigned number, const uint8_t *data,
                        size_t size) {
    uLongf length = read_size(section + 8);
    uint8_t *body = NULL;
    for (const uint8_t *change = data; change + CHANGE <= data + size; change += CHANGE) {
        if (change[0] % 16 != number || length == 0) {
            continue;
        }
        if (body == NULL) {
            body = allocate(length);
            uncompress(body, &length, section + SECTION_HEADER, read_size(section + 4));
        }
        const size_t offset = (change[1] | (change[0] & 0x80 ? change[2] << 8 : 0)) % length;
        body[change[0] & 0x40 ? length - 1 - offset : offset] = change[3];
    }
    if (body == NULL) {
        buffer_add(out, section, SECTION_HEADER + read_size(section + 4));
        return;
    }
    uLongf stored_size = compressBound(length);
    uint8_t *stored = allocate(stored_size);
    compress2(stored, &stored_size, body, length, Z_NO_COMPRESSION);
    buffer_add(out, section, 4);
    add_size(out, stored_size);
    add_size(out, length);
    buffer_add(out, stored, stored_size);
    free(stored);
    free(body);
}

static void try_state(dc_machine *machine, const uint8_t *bytes, size_t size) {
    dc_error error = {0};
    if (dc_state_load(machine, bytes, size, NULL, &error)) {
        dc_send(machine, (dc_input){.kind = DC_INPUT_KEY_DOWN, .code = 0x1E});
        dc_send(machine, (dc_input){.kind = DC_INPUT_MOUSE_BY, .x = 9, .y = -9});
        fuzz_run(machine, 550000);
    } else {
        fuzz_require_reason(&error);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static dc_machine *machine;
    static uint8_t *good;
    static size_t good_size;
    if (machine == NULL) {
        machine = fuzz_load("seeds/worker.com");
        fuzz_run(machine, 3000000);
        good = dc_state_save(machine, &good_size, NULL);
    }
    try_state(machine, data, size);

    buffer changed = {0};
    buffer_add(&changed, good, HEADER);
    unsigned number = 0;
    for (size_t at = HEADER; at < good_size; at += SECTION_HEADER + read_size(good + at + 4)) {
        add_section(&changed, good + at, number++, data, size < 10 * CHANGE ? size : 10 * CHANGE);
    }
    try_state(machine, (const uint8_t *)changed.data, changed.size);
    buffer_free(&changed);
    return 0;
}
