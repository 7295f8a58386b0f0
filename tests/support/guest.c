/* Runs a test guest on a whole machine and keeps what it said. */
#include "guest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void append(char *text, size_t *size, uint32_t byte) {
    if (*size + 1 < GUEST_TEXT) {
        text[(*size)++] = (char)byte;
    }
}

static void hear(void *context, const dc_event *event) {
    guest *g = context;
    if (event->kind == DC_EVENT_NOTICE) {
        size_t used = strlen(g->notices);
        snprintf(g->notices + used, GUEST_TEXT - used, "%s\n", event->text);
    } else if (event->address == DC_OUTPUT_LOG) {
        append(g->log, &g->log_size, event->value);
    } else {
        append(g->console, &g->console_size, event->value);
    }
}

guest *guest_start_program(const dc_program *program, const dc_config *config) {
    dc_config usual = dc_default_config();
    dc_error error;
    guest *g = calloc(1, sizeof *g);
    if (g == NULL) {
        abort();
    }
    g->machine = dc_create(config != NULL ? config : &usual, &error);
    if (g->machine == NULL || !dc_load(g->machine, program, &error)) {
        fail_msg("%s", error.text);
    }
    dc_listen(g->machine, DC_EVENT_OUTPUT | DC_EVENT_NOTICE, hear, g);
    return g;
}

guest *guest_start(const char *path, const dc_config *config) {
    return guest_start_program(&(dc_program){.path = path}, config);
}

dc_stop guest_run(guest *g, unsigned milliseconds) {
    dc_clock end =
        dc_count(g->machine).clocks + dc_clocks_in(g->machine, UINT64_C(1000000) * milliseconds);
    return dc_run(g->machine, (dc_limits){.clock = end, .stop_when_stuck = true});
}

void guest_frames(guest *g, unsigned count) {
    const dc_limits limits = {.frames = dc_count(g->machine).frames + count};
    assert_int_equal(dc_run(g->machine, limits), DC_STOP_FRAME);
}

void guest_send(guest *g, dc_input input) {
    input.clock = dc_count(g->machine).clocks;
    assert_true(dc_send(g->machine, input));
}

int guest_finish(guest *g) {
    dc_stop stop = guest_run(g, 60000);
    if (stop != DC_STOP_EXITED) {
        dc_registers r = dc_get_registers(g->machine);
        fail_msg("no exit (stop %d at %04X:%04X) %s; log: %s", stop, r.segment[DC_CS], r.ip,
                 dc_failure(g->machine), g->log);
    }
    return dc_exit_code(g->machine);
}

uint32_t test_pixel(dc_picture picture, unsigned x, unsigned y) {
    assert_true(x < picture.width && y < picture.height);
    const uint8_t *p = picture.rgb + 3 * ((size_t)y * picture.width + x);
    return (uint32_t)p[0] << 16 | p[1] << 8 | p[2];
}

uint32_t guest_pixel(guest *g, unsigned x, unsigned y) {
    return test_pixel(dc_frame(g->machine), x, y);
}

void guest_free(guest *g) {
    dc_destroy(g->machine);
    free(g);
}

uint32_t test_random(uint64_t *seed) {
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    uint64_t mixed = (*seed ^ *seed >> 29) * UINT64_C(0xBF58476D1CE4E5B9);
    return (uint32_t)(mixed >> 32);
}
