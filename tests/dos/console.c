/* Character input and output, through the keyboard controller and the BIOS. */
#include "rig.h"

#include <string.h>

enum {
    ESC = 0x01,
    BACKSPACE = 0x0E,
    ENTER = 0x1C,
    CONTROL = 0x1D,
    A = 0x1E,
    B = 0x30,
    C = 0x2E,
    Z = 0x2C,
    F3 = 0x3D,
    UP = DC_KEY_EXTENDED | 0x48,
    WITH_CONTROL = 0x1000
};

static void send(rig *t, dc_input_kind kind, uint16_t key) {
    guest_send(t->g, (dc_input){.kind = kind, .code = key});
}

/* The list ends with 0. */
static void type(rig *t, const uint16_t *keys) {
    for (; *keys != 0; keys++) {
        if ((*keys & WITH_CONTROL) != 0) {
            send(t, DC_INPUT_KEY_DOWN, CONTROL);
        }
        send(t, DC_INPUT_KEY_DOWN, *keys & ~WITH_CONTROL);
        send(t, DC_INPUT_KEY_UP, *keys & ~WITH_CONTROL);
        if ((*keys & WITH_CONTROL) != 0) {
            send(t, DC_INPUT_KEY_UP, CONTROL);
        }
        guest_run(t->g, 12);
    }
}

#define TYPE(t, ...) type(t, (const uint16_t[]){__VA_ARGS__, 0})

static rig *start(void **state) {
    rig_start(*state, false);
    dos(*state, 0x1900, 0, 0, 0); /* leaves the guest idling, for keys typed ahead */
    return *state;
}

static void expect_row(rig *t, unsigned row, const char *text) {
    char shown[81] = "";
    for (size_t i = 0; i < strlen(text); i++) {
        dc_peek(t->g->machine, 0xB8000 + row * 160 + 2 * i, (uint8_t *)&shown[i], 1);
    }
    assert_string_equal(shown, text);
}

static void output_reaches_the_screen_and_the_listener(void **state) {
    rig *t = start(state);
    rig_poke(t, TEXT, "one\ttwo\r\n$", 10);
    assert_int_equal(dos(t, 0x0900, 0, 0, TEXT), 0x0924);
    assert_int_equal(dos(t, 0x0200, 0, 0, 'a'), 0x0261);
    dos(t, 0x0600, 0, 0, 'b');
    dos(t, 0x0500, 0, 0, 'p');
    rig_poke(t, TEXT, "cd\x1A!", 4);
    assert_int_equal(dos(t, 0x4000, 2, 4, TEXT), 2);
    dos(t, 0x4401, 1, 0, 0x20);
    assert_int_equal(dos(t, 0x4000, 1, 4, TEXT), 4);
    assert_string_equal(t->g->console, "one\ttwo\r\nabcdcd\x1A!");
    expect_row(t, 0, "one     two ");
    expect_row(t, 1, "abcdcd\x1A! ");
}

static void single_keys(void **state) {
    rig *t = start(state);
    assert_int_equal(dos(t, 0x0B00, 0, 0, 0), 0x0B00);
    assert_int_equal(dos(t, 0x0600, 0, 0, 0xFF), 0x0600);
    assert_true(t->r.flags & ZERO);
    assert_int_equal(dos(t, 0x4406, 0, 0, 0), 0x4400);
    TYPE(t, A, B, UP, C | WITH_CONTROL, Z);
    assert_int_equal(dos(t, 0x0B00, 0, 0, 0), 0x0BFF);
    assert_int_equal(dos(t, 0x4406, 0, 0, 0), 0x44FF);
    assert_int_equal(dos(t, 0x0100, 0, 0, 0), 0x0161);
    assert_int_equal(dos(t, 0x0600, 0, 0, 0xFF), 0x0662);
    assert_false(t->r.flags & ZERO);
    assert_int_equal(dos(t, 0x0800, 0, 0, 0), 0x0800);
    assert_int_equal(dos(t, 0x0B00, 0, 0, 0), 0x0BFF);
    assert_int_equal(dos(t, 0x0800, 0, 0, 0), 0x0848);
    assert_int_equal(dos(t, 0x0700, 0, 0, 0), 0x0703);
    assert_string_equal(t->g->console, "a");

    rig_begin(t, 0x0C08, 0, 0, 0); /* throws the Z away, and waits */
    assert_int_equal(rig_go_on(t), DC_STOP_NEEDS_KEY);
    uint8_t in_dos = 0;
    dc_peek(t->g->machine, 0x800 + 0x321, &in_dos, 1);
    assert_int_equal(in_dos, 1);
    send(t, DC_INPUT_KEY_DOWN, B);
    assert_int_equal(rig_go_on(t), DC_STOP_REQUESTED);
    assert_int_equal(t->r.general[DC_AX], 0x0C62);
}

static void the_line_editor(void **state) {
    rig *t = start(state);
    rig_poke(t, BUFFER, "\4\0", 2);
    TYPE(t, Z, ESC, A, Z, BACKSPACE, B, C, Z, ENTER);
    dos(t, 0x0A00, 0, 0, BUFFER);
    assert_string_equal(rig_text(t, BUFFER), "\4\3abc\r");
    assert_string_equal(t->g->console, "z\\\r\naz\b \bbc\a\r");
    TYPE(t, Z, F3, ENTER);
    dos(t, 0x0A00, 0, 0, BUFFER);
    assert_string_equal(rig_text(t, BUFFER), "\4\3zbc\r");
}

static void reading_the_console_by_handle(void **state) {
    rig *t = start(state);
    TYPE(t, A, B, C, ENTER, Z | WITH_CONTROL, ENTER, A, ENTER);
    assert_int_equal(dos(t, 0x3F00, 0, 2, BUFFER), 2);
    assert_int_equal(dos(t, 0x3F00, 0, 99, BUFFER + 2), 3);
    assert_int_equal(dos(t, 0x3F00, 0, 99, BUFFER + 5), 0);
    dos(t, 0x4401, 0, 0, 0x20);
    assert_int_equal(dos(t, 0x3F00, 0, 2, BUFFER + 5), 2);
    assert_string_equal(rig_text(t, BUFFER), "abc\r\na\r");
    assert_string_equal(t->g->console, "abc\r\n^Z\r\n");
}

static void control_c_calls_the_handler(void **state) {
    rig *t = start(state);
    dos(t, 0x2523, 0, 0, 0x110);
    t->r.general[DC_BP] = 0;
    TYPE(t, C | WITH_CONTROL, A);
    assert_int_equal(dos(t, 0x0800, 0, 0, 0), 0x0861);
    assert_int_equal(t->r.general[DC_BP], 1);

    TYPE(t, C | WITH_CONTROL);
    dos(t, 0x1900, 0, 0, 0);
    assert_int_equal(t->r.general[DC_BP], 1);
    dos(t, 0x3301, 0, 0, 1);
    assert_int_equal(dos(t, 0x1900, 0, 0, 0), 0x1902);
    assert_int_equal(t->r.general[DC_BP], 2);
    assert_string_equal(t->g->console, "^C\r\n^C\r\n");

    dos(t, 0x2523, 0, 0, 0x120);
    TYPE(t, C | WITH_CONTROL);
    rig_begin(t, 0x0200, 0, 0, 'x');
    assert_int_equal(rig_go_on(t), DC_STOP_EXITED);
}

static void control_break_ends_a_program_with_no_handler(void **state) {
    rig *t = start(state);
    TYPE(t, DC_KEY_PAUSE | WITH_CONTROL);
    rig_begin(t, 0x0B00, 0, 0, 0);
    assert_int_equal(rig_go_on(t), DC_STOP_EXITED);
    assert_string_equal(t->g->console, "^C\r\n");
}

int test_console(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(output_reaches_the_screen_and_the_listener),
        RIG_TEST(single_keys),
        RIG_TEST(the_line_editor),
        RIG_TEST(reading_the_console_by_handle),
        RIG_TEST(control_c_calls_the_handler),
        RIG_TEST(control_break_ends_a_program_with_no_handler),
    };
    return cmocka_run_group_tests_name("console", tests, NULL, NULL);
}
