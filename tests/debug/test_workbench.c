/* Every panel, at odd sizes and under seeded clicks, on a guest that scrambles the VGA. Drawing
 * must survive it, and must leave the machine as it was. */
#include "debugger/workbench.h"
#include "guest.h"
#include "rig.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static void poke_about(workbench *bench, uint64_t *seed, int width, int height) {
    ui *gui = &bench->gui;
    gui->mouse_x = (int)(test_random(seed) % width);
    /* Half the clicks go to the main panel's buttons. */
    gui->mouse_y = test_random(seed) % 2 ? 81 : (int)(test_random(seed) % height);
    gui->mouse_x /= gui->mouse_y == 81 ? 4 : 1;
    gui->mouse_down = gui->input.pressed = true;
    gui->input.wheel = (int)(test_random(seed) % 3) - 1;
    workbench_draw(bench, width, height, 1);
    gui->mouse_down = false;
    gui->input.released = true;
    workbench_draw(bench, width, height, 1);
    bench->queued = 0;
}

static void drawing_survives_and_changes_nothing(void **state) {
    (void)state;
    uint64_t seed = 3;
    debugger *d = rig_open("scramble.com", 0);
    workbench *bench = workbench_create(d);
    assert_non_null(bench);
    for (int round = 0; round < 2 * PANEL_COUNT; round++) {
        rig_do(d, "goto clock %llu",
               (unsigned long long)debugger_now(d) + 100000 + test_random(&seed) % 300000);
        dc_error error;
        provenance_ask(d, test_random(&seed) % 64, test_random(&seed) % 64, false, &error);
        buffer before = rig_state(d);
        const int width = 200 + (int)(test_random(&seed) % 900);
        const int height = 100 + (int)(test_random(&seed) % 500);
        for (int i = 0; i < 2; i++) {
            workbench_show(bench, panels[i ? round % PANEL_COUNT : round % 3]);
            poke_about(bench, &seed, width, height);
        }
        buffer after = rig_state(d);
        assert_int_equal(after.size, before.size);
        assert_memory_equal(after.data, before.data, after.size);
        buffer_free(&before);
        buffer_free(&after);
    }
    workbench_destroy(bench);
    rig_close(d);
}

/* Panels paint only what they must, and the canvas fills only the tiles that need it. */
static void no_drawing_shows_through_the_next(void **state) {
    (void)state;
    enum { WIDTH = 1001, HEIGHT = 563, UNUSED_COLOUR = 0xFE01FD };
    debugger *d = rig_open("stripes.com", 0);
    rig_do(d, "step frame 5");
    workbench *bench = workbench_create(d);
    const canvas *target = &bench->gui.canvas;
    uint32_t *before = allocate(WIDTH * HEIGHT * sizeof *before);
    for (int i = 0; i < PANEL_COUNT; i++) {
        const int scale = 1 + i % 2;
        workbench_show(bench, panels[i]);
        workbench_draw(bench, WIDTH, HEIGHT, scale);
        memcpy(before, target->pixels, WIDTH * HEIGHT * sizeof *before);
        canvas_fill(target, target->clip, UNUSED_COLOUR);
        assert_int_equal(target->pixels[WIDTH * HEIGHT - 1], UNUSED_COLOUR);
        workbench_draw(bench, WIDTH, HEIGHT, scale);
        assert_int_equal(memcmp(before, target->pixels, WIDTH * HEIGHT * sizeof *before), 0);
    }
    free(before);
    workbench_destroy(bench);
    rig_close(d);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drawing_survives_and_changes_nothing),
        cmocka_unit_test(no_drawing_shows_through_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
