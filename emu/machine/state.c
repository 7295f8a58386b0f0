/* The portable state format: a header, then tagged, deflated sections. See docs/formats.md. */
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "machine/machine.h"
#include "machine/sections.h"

enum {
    FORMAT_VERSION = 1,
    MAGIC_BYTES = 8,
    LARGEST_SECTION = 512 << 20,
    BEST_DEFLATE_RATIO = 1032
};

static const char magic[MAGIC_BYTES + 1] = "DCSTATE\x1A";
static const char end_tag[DC_TAG_BYTES + 1] = "END ";

typedef struct header {
    char magic[MAGIC_BYTES];
    uint32_t version;
    uint32_t revision;
    dc_clock clock;
} header;

typedef struct section_header {
    char tag[DC_TAG_BYTES];
    uint32_t stored_size;
    uint32_t size;
} section_header;

static void transfer_header(header *h, dc_stream *file) {
    DC_ARRAY(file, h->magic);
    DC_FIELD(file, h->version);
    DC_FIELD(file, h->revision);
    DC_FIELD(file, h->clock);
}

static void transfer_section_header(section_header *h, dc_stream *file) {
    DC_ARRAY(file, h->tag);
    DC_FIELD(file, h->stored_size);
    DC_FIELD(file, h->size);
}

static void save_section(dc_machine *m, const dc_section *section, dc_stream *file) {
    dc_stream body = {0};
    section->transfer(m, &body);
    uLongf stored_size = compressBound(body.position);
    uint8_t *stored = malloc(stored_size);
    if (dc_stream_require(file, body.problem == NULL, body.problem) &&
        dc_stream_require(file, body.position <= LARGEST_SECTION,
                          "the guest's files are too large") &&
        dc_stream_require(file,
                          stored != NULL && compress2(stored, &stored_size, body.output,
                                                      body.position, Z_BEST_SPEED) == Z_OK,
                          "out of memory")) {
        section_header h = {.stored_size = (uint32_t)stored_size, .size = (uint32_t)body.position};
        memcpy(h.tag, section->tag, DC_TAG_BYTES);
        transfer_section_header(&h, file);
        dc_stream_integers(file, stored, 1, stored_size);
    }
    free(stored);
    free(body.output);
}

uint8_t *dc_state_save(dc_machine *m, size_t *size, dc_error *error) {
    dc_stream file = {0};
    header h = {.version = FORMAT_VERSION, .revision = dc_timing_revision(), .clock = m->cpu.clock};
    memcpy(h.magic, magic, MAGIC_BYTES);
    transfer_header(&h, &file);
    dc_machine_vga(m);
    for (size_t i = 0; i < DC_SECTIONS; i++) {
        save_section(m, &dc_sections[i], &file);
    }
    section_header end = {0};
    memcpy(end.tag, end_tag, DC_TAG_BYTES);
    transfer_section_header(&end, &file);
    if (file.problem != NULL) {
        dc_refuse(error, "cannot save the state: %s", file.problem);
        free(file.output);
        return NULL;
    }
    *size = file.position;
    return file.output;
}

typedef struct found_section {
    section_header header;
    const uint8_t *stored; /* NULL if the file has none */
} found_section;

/* Sections with unknown tags come from a later release, and are passed over. */
static bool find_sections(dc_stream *file, found_section found[DC_SECTIONS], dc_error *error) {
    while (dc_stream_left(file) >= sizeof(section_header)) {
        section_header h = {0};
        transfer_section_header(&h, file);
        if (memcmp(h.tag, end_tag, DC_TAG_BYTES) == 0) {
            return true;
        }
        if (h.stored_size > dc_stream_left(file)) {
            break;
        }
        for (size_t i = 0; i < DC_SECTIONS; i++) {
            if (memcmp(h.tag, dc_sections[i].tag, DC_TAG_BYTES) == 0) {
                found[i] = (found_section){h, file->input + file->position};
            }
        }
        file->position += h.stored_size;
    }
    return dc_refuse(error, "the state is cut short; save it again");
}

static const char *load_section(dc_machine *m, const dc_section *section,
                                const found_section *found) {
    const section_header *h = &found->header;
    if (h->size > LARGEST_SECTION || h->size / BEST_DEFLATE_RATIO > h->stored_size) {
        return "its size is impossible";
    }
    uLongf size = h->size;
    uint8_t *bytes = malloc(size + 1);
    if (bytes == NULL) {
        return "out of memory";
    }
    dc_stream body = {.input = bytes, .size = size};
    if (dc_stream_require(&body,
                          found->stored == NULL ||
                              (uncompress(bytes, &size, found->stored, h->stored_size) == Z_OK &&
                               size == h->size),
                          "its checksum is wrong")) {
        section->transfer(m, &body);
    }
    free(bytes);
    return body.problem;
}

/* What an absent section leaves: each unit as at power-on, and this release's ROMs. */
static bool power_on(dc_machine *m, dc_clock clock, dc_error *error) {
    const dc_config config = dc_default_config();
    dc_machine *fresh = dc_create(&config, error);
    if (fresh == NULL) {
        return false;
    }
    memcpy(m, fresh, offsetof(dc_machine, context));
    memcpy(m->memory, fresh->memory, sizeof m->memory);
    m->vga.state = fresh->vga.state;
    m->cpu.clock = clock;
    dc_destroy(fresh);
    return true;
}

static bool load_sections(dc_machine *m, const found_section found[DC_SECTIONS], dc_error *error) {
    for (size_t i = 0; i < DC_SECTIONS; i++) {
        const char *problem = load_section(m, &dc_sections[i], &found[i]);
        if (problem != NULL) {
            return dc_refuse(error, "the state is damaged in section '%s': %s; save it again",
                             dc_sections[i].tag, problem);
        }
    }
    return true;
}

bool dc_state_load(dc_machine *m, const uint8_t *bytes, size_t size, uint32_t *revision,
                   dc_error *error) {
    if (size < sizeof(header) || memcmp(bytes, magic, MAGIC_BYTES) != 0) {
        return dc_refuse(error, "not a dotclock state; make one with --save-state");
    }
    dc_stream file = {.input = bytes, .size = size};
    header h = {0};
    transfer_header(&h, &file);
    if (h.version == 0 || h.version > FORMAT_VERSION) {
        return dc_refuse(error,
                         "the state has format %u, and this dotclock reads up to %d; update it",
                         h.version, FORMAT_VERSION);
    }
    if (h.clock >= DC_LAST_CLOCK) {
        return dc_refuse(error, "the state is damaged: its clock is out of range; save it again");
    }
    found_section found[DC_SECTIONS] = {0};
    if (!find_sections(&file, found, error)) {
        return false;
    }
    dc_snapshot *before = dc_snapshot_take(m, NULL, true);
    if (before == NULL) {
        return dc_refuse(error, "out of memory");
    }
    const bool loaded = power_on(m, h.clock, error) && load_sections(m, found, error);
    if (!loaded) {
        dc_snapshot_restore(m, before);
    } else if (revision != NULL) {
        *revision = h.revision;
    }
    m->booted = m->booted || loaded;
    dc_snapshot_free(before);
    return loaded;
}
