/* Damaged fields in a state, given straight to the units' loaders in dc_state_load's order. */
#include <stdlib.h>
#include <string.h>

#include "damage.h"
#include "machine/machine.h"
#include "util/buffer.h"

static void transfer_vga(dc_machine *m, dc_stream *stream) {
    dc_vga_transfer(&m->vga, stream);
    if (dc_stream_loading(stream) &&
        dc_stream_require(stream, m->vga.state.clock == m->cpu.clock, "the clocks disagree")) {
        dc_machine_refresh(m);
    }
}

static void transfer_pictures(dc_machine *m, dc_stream *stream) {
    dc_vga_transfer_pictures(&m->vga, stream);
}

static void (*const transfers[])(dc_machine *, dc_stream *) = {
    dc_cpu_transfer, dc_x87_transfer,   dc_pc_transfer,   dc_input_transfer, dc_files_transfer,
    dc_dos_transfer, dc_mouse_transfer, dc_disk_transfer, transfer_vga,      transfer_pictures};

enum { SECTIONS = FUZZ_COUNT(transfers) };

static bool load_section(dc_machine *m, const dc_stream *good, damage d, unsigned section) {
    dc_stream stream = {.input = good->output, .size = good->position};
    uint8_t *copy = NULL;
    if (damage_touches(d, section)) {
        stream.input = copy = memcpy(allocate(stream.size), good->output, stream.size);
        stream.size = damage_apply(d, section, copy, stream.size);
    }
    transfers[section](m, &stream);
    free(copy);
    return stream.problem == NULL;
}

static bool load(dc_machine *m, const dc_stream good[SECTIONS], damage d) {
    for (unsigned section = 0; section < SECTIONS; section++) {
        if (!load_section(m, &good[section], d, section)) {
            return false;
        }
    }
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static dc_machine *m;
    static dc_snapshot *start;
    static dc_stream good[SECTIONS];
    if (m == NULL) {
        m = damage_start();
        start = dc_snapshot_take(m, NULL, false);
        for (unsigned section = 0; section < SECTIONS; section++) {
            transfers[section](m, &good[section]);
        }
        if (!load(m, good, (damage){.parts = SECTIONS})) {
            abort(); /* every input would be refused */
        }
    }
    dc_snapshot_restore(m, start);
    if (load(m, good, (damage){data, size, SECTIONS})) {
        damage_resume(m);
    }
    return 0;
}
