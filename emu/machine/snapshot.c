/* Copies of the machine in memory. They are cut into pages, so that a series of them shares what
 * did not change, and a page of zeros is not kept at all. */
#include <stdlib.h>
#include <string.h>

#include "machine/machine.h"

enum { PAGE_BYTES = 4096, REGIONS = 3 };

#define PAGES_IN(bytes) (((bytes) + PAGE_BYTES - 1) / PAGE_BYTES)
#define UNIT_BYTES offsetof(dc_machine, context)
#define PAGES (PAGES_IN(UNIT_BYTES) + PAGES_IN(sizeof(dc_vga_state)) + PAGES_IN(DC_MEMORY_SIZE))

typedef struct page {
    size_t users;
    uint8_t bytes[PAGE_BYTES];
} page;

struct dc_snapshot {
    dc_machine *machine;
    dc_files_snapshot *files;
    dc_stream pictures;
    page *pages[PAGES];
};

static const uint8_t zeros[PAGE_BYTES];

/* Where page `number` lies in the machine, and its size. */
static uint8_t *locate(dc_machine *m, size_t number, size_t *size) {
    uint8_t *const starts[REGIONS] = {(uint8_t *)m, (uint8_t *)&m->vga.state, m->memory};
    const size_t sizes[REGIONS] = {UNIT_BYTES, sizeof m->vga.state, sizeof m->memory};
    size_t region = 0;
    while (region + 1 < REGIONS && number >= PAGES_IN(sizes[region])) {
        number -= PAGES_IN(sizes[region++]);
    }
    *size = dc_min(sizes[region] - number * PAGE_BYTES, PAGE_BYTES);
    return starts[region] + number * PAGE_BYTES;
}

static bool keep_page(dc_snapshot *snapshot, size_t number, page *earlier) {
    size_t size;
    const uint8_t *bytes = locate(snapshot->machine, number, &size);
    page *kept = earlier;
    if (memcmp(bytes, earlier != NULL ? earlier->bytes : zeros, size) != 0) {
        kept = malloc(sizeof *kept);
        if (kept == NULL) {
            return false;
        }
        kept->users = 0;
        memcpy(kept->bytes, bytes, size);
        snapshot->machine->snapshot_bytes += sizeof *kept;
    }
    if (kept != NULL) {
        kept->users++;
    }
    snapshot->pages[number] = kept;
    return true;
}

static bool keep_pictures(dc_snapshot *snapshot) {
    dc_stream *stream = &snapshot->pictures;
    dc_vga_transfer_pictures(&snapshot->machine->vga, stream);
    uint8_t *trimmed = stream->position != 0 ? realloc(stream->output, stream->position) : NULL;
    stream->output = trimmed != NULL ? trimmed : stream->output;
    snapshot->machine->snapshot_bytes += stream->position;
    return stream->problem == NULL;
}

dc_snapshot *dc_snapshot_take(dc_machine *m, const dc_snapshot *previous, bool pictures) {
    dc_snapshot *snapshot = calloc(1, sizeof *snapshot);
    if (snapshot == NULL) {
        return NULL;
    }
    snapshot->machine = m;
    m->snapshot_bytes += sizeof *snapshot;
    dc_machine_vga(m);
    snapshot->files = dc_files_snapshot_take(m->files);
    bool kept = !pictures || keep_pictures(snapshot);
    for (size_t i = 0; kept && i < PAGES; i++) {
        kept = keep_page(snapshot, i, previous != NULL ? previous->pages[i] : NULL);
    }
    if (!kept) {
        dc_snapshot_free(snapshot);
        return NULL;
    }
    return snapshot;
}

void dc_snapshot_restore(dc_machine *m, const dc_snapshot *snapshot) {
    for (size_t i = 0; i < PAGES; i++) {
        size_t size;
        uint8_t *bytes = locate(m, i, &size);
        const uint8_t *kept = snapshot->pages[i] != NULL ? snapshot->pages[i]->bytes : zeros;
        /* Comparing first leaves memory that was never used untouched, and so free. */
        if (memcmp(bytes, kept, size) != 0) {
            memcpy(bytes, kept, size);
        }
    }
    dc_files_snapshot_restore(m->files, snapshot->files);
    dc_machine_refresh(m);
    if (snapshot->pictures.output != NULL) {
        dc_stream stream = {.input = snapshot->pictures.output,
                            .size = snapshot->pictures.position};
        dc_vga_transfer_pictures(&m->vga, &stream);
    }
}

void dc_snapshot_free(dc_snapshot *snapshot) {
    if (snapshot == NULL) {
        return;
    }
    dc_machine *m = snapshot->machine;
    for (size_t i = 0; i < PAGES; i++) {
        if (snapshot->pages[i] != NULL && --snapshot->pages[i]->users == 0) {
            free(snapshot->pages[i]);
            m->snapshot_bytes -= sizeof(page);
        }
    }
    m->snapshot_bytes -= sizeof *snapshot + snapshot->pictures.position;
    dc_files_snapshot_free(snapshot->files);
    free(snapshot->pictures.output);
    free(snapshot);
}

size_t dc_snapshot_bytes(const dc_machine *m) {
    return m->snapshot_bytes + dc_files_snapshot_bytes(m->files);
}
