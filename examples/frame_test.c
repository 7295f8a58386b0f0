/* A cmocka test that runs a guest, asserts a frame's hash and presses a key. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <dotclock/dotclock.h>

enum { KEY_SPACE = 0x39 };

static void the_bars_are_drawn(void **state) {
    const dc_config config = dc_default_config();
    dc_error error;
    (void)state;
    dc_machine *machine = dc_create(&config, &error);
    if (machine == NULL || !dc_load(machine, &(dc_program){.path = "bars.com"}, &error)) {
        fail_msg("%s", error.text);
    }

    assert_int_equal(dc_run(machine, (dc_limits){.frames = 10}), DC_STOP_FRAME);
    /* The same value as `dotclock run bars.com --headless --frames 10 --hash` prints. */
    assert_int_equal(dc_frame_hash(machine), 0x7455b0eef9e5721a);
    const dc_picture picture = dc_frame(machine);
    assert_memory_equal(&picture.rgb[3 * 40], "\x00\x00\xAA", 3); /* the second bar is blue */

    dc_send(machine, (dc_input){.kind = DC_INPUT_KEY_DOWN, .code = KEY_SPACE});
    assert_int_equal(dc_run(machine, (dc_limits){.frames = 20}), DC_STOP_EXITED);
    dc_destroy(machine);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_bars_are_drawn)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
