/* Runs a test guest on a whole machine and keeps what it said. A guest that cannot be loaded fails
 * the test. Includes cmocka. */
#ifndef TEST_GUEST_H
#define TEST_GUEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "dotclock/observe.h"

enum { GUEST_TEXT = 1 << 16 };

typedef struct guest {
    dc_machine *machine;
    size_t log_size;
    size_t console_size;
    char log[GUEST_TEXT];     /* port E9h; ends with a 0 */
    char console[GUEST_TEXT]; /* DOS console output */
    char notices[GUEST_TEXT]; /* one a line */
} guest;

/* A NULL `config` is the default machine. */
guest *guest_start_program(const dc_program *program, const dc_config *config);
guest *guest_start(const char *path, const dc_config *config);

/* Runs for at most this much more emulated time, or until the guest is stuck. */
dc_stop guest_run(guest *g, unsigned milliseconds);

/* Requires this many more frames to end. */
void guest_frames(guest *g, unsigned count);

/* Queues an input for the present clock. */
void guest_send(guest *g, dc_input input);

/* Requires the guest to exit within a minute of emulated time, and returns its exit code. */
int guest_finish(guest *g);

/* The colour at a place in a picture, or in the last complete frame, as 0xRRGGBB. */
uint32_t test_pixel(dc_picture picture, unsigned x, unsigned y);
uint32_t guest_pixel(guest *g, unsigned x, unsigned y);

void guest_free(guest *g);

/* A seeded generator for property tests. */
uint32_t test_random(uint64_t *seed);

#endif
