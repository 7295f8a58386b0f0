// Checks every frame that the monitor gets against the rules in guests/scenes.h.
#include "guests/scenes.h"
#include "runs.h"

#include <stdio.h>

enum { MODE_13H, MODE_Y, MODE_X, MODE_Z, WIDTH = 320 };

static const int mode_height[] = {200, 200, 240, 400};

typedef struct {
    dc_picture picture;
    int height;
} screen;

static screen screen_of(guest *g, int mode) {
    screen s = {dc_frame(g->machine), mode_height[mode]};
    assert_int_equal(s.picture.width, 2 * WIDTH);
    assert_int_equal(s.picture.height, mode == MODE_X ? 480 : 400);
    return s;
}

// Undoes SCENE_COLOR.
static int color_at(const screen *s, int x, int y) {
    const uint8_t *dot =
        s->picture.rgb + 3 * (y * (s->picture.height / s->height) * 2 * WIDTH + 2 * x);
    return dot[0] >> 2 | (dot[1] >> 2) << 6;
}

static int step_of(const screen *s) {
    return color_at(s, 0, 0) | color_at(s, 1, 0) << 8;
}

static void expect_color(const screen *s, int x, int y, int color, int step) {
    if (color_at(s, x, y) != color) {
        fail_msg("step %d: pixel %d,%d is %d, not %d", step, x, y, color_at(s, x, y), color);
    }
}

static int over_sprite(int color, int x, int y) {
    bool inside = x >= 0 && y >= 0 && x < SPRITE_SIZE && y < SPRITE_SIZE;
    return inside && scene_sprite_pixel(x, y) ? scene_sprite_pixel(x, y) : color;
}

static void expect_world(const screen *s, int step, int tiles, int panel) {
    // Whole maps, so that the coordinates are positive.
    scene_point_t camera = scene_camera(step);
    camera.x += 100 * 16 * MAP_WIDTH;
    camera.y += 100 * 16 * MAP_HEIGHT;
    for (int y = 0; y < s->height; y++) {
        int row[WIDTH];
        int v = camera.y + y;
        for (int x = 0, tile = 0; x < WIDTH; x++) {
            int u = camera.x + x;
            if (x == 0 || u % 16 == 0) {
                tile = scene_map_tile(u / 16 % MAP_WIDTH, v / 16 % MAP_HEIGHT, tiles, step);
            }
            row[x] = scene_tile_pixel(tile, u % 16, v % 16);
        }
        for (int i = 0; i < SPRITES; i++) {
            scene_point_t at = scene_sprite(i, step);
            for (int x = at.x < 0 ? 0 : at.x; x < at.x + SPRITE_SIZE && x < WIDTH; x++) {
                row[x] = over_sprite(row[x], x - at.x, y - at.y);
            }
        }
        for (int x = y ? 0 : STAMP_WIDTH; x < WIDTH; x++) {
            expect_color(s, x, y, y < s->height - panel ? row[x] : PANEL_COLOR, step);
        }
    }
}

// Returns how many frames repeated the one before.
static int scroll(int mode, int tiles, int panel) {
    char arguments[32];
    snprintf(arguments, sizeof arguments, "%d %d %d", mode, tiles, panel);
    guest *g = run_until_ready("scrolling.exe", arguments, MACHINE_DEFAULT);
    int last = 0;
    int repeats = 0;
    while (run_frame(g)) {
        screen s = screen_of(g, mode);
        assert_in_range(step_of(&s), last, last + 1);
        repeats += step_of(&s) == last;
        last = step_of(&s);
        expect_world(&s, last, tiles, panel);
    }
    assert_int_equal(last, SCROLL_STEPS - 1);
    guest_free(g);
    return repeats;
}

// Only the second page's first painting and the two jumps may cost frames, two pages each.
static void scroller_shows_the_map(void **state) {
    (void)state;
    assert_in_range(scroll(MODE_Y, 100, 24), 0, 2 + 2 * 2 * 2);
}

static void scroller_is_right_without_room_for_a_spare_page(void **state) {
    (void)state;
    assert_in_range(scroll(MODE_X, 256, 0), 11, SCROLL_STEPS);
}

static void pages_flip_and_pan_above_a_panel(void **state) {
    (void)state;
    static const int setups[][3] = {
        {MODE_Y, 2, 180}, {MODE_Y, 3, 180}, {MODE_X, 3, 220}, {MODE_Z, 2, 380}};
    for (size_t i = 0; i < sizeof setups / sizeof *setups; i++) {
        char arguments[32];
        snprintf(arguments, sizeof arguments, "0 %d %d %d", setups[i][0], setups[i][1],
                 setups[i][2]);
        guest *g = run_until_ready("screens.exe", arguments, MACHINE_FAST);
        int step = 0;
        while (run_frame(g)) {
            screen s = screen_of(g, setups[i][0]);
            assert_in_range(step_of(&s), step, step + 1);
            step = step_of(&s);
            for (int at = STAMP_WIDTH; at < WIDTH * s.height; at++) {
                int x = at % WIDTH;
                int y = at / WIDTH;
                int page = scene_page_pixel(x + step % 9, y + step % 3);
                expect_color(&s, x, y, y < s.height - PAGE_PANEL ? page : PANEL_COLOR, step);
            }
        }
        assert_int_equal(step, PAGE_STEPS - 1);
        guest_free(g);
    }
}

// Each frame's left edge is one colour, the step. Returns the frames taken.
static int expect_whole_steps(const char *scene, machine_kind kind, int longest_stride) {
    guest *g = run_until_ready("screens.exe", scene, kind);
    int step = 0;
    int frames = 0;
    while (run_frame(g)) {
        screen s = screen_of(g, MODE_13H);
        frames += step < BUFFER_STEPS - 1;
        assert_in_range(color_at(&s, 0, 0), step, step + longest_stride);
        step = color_at(&s, 0, 0);
        for (int y = 0; y < s.height; y++) {
            expect_color(&s, 7, y, step, step);
        }
    }
    assert_int_equal(step, BUFFER_STEPS - 1);
    guest_free(g);
    return frames;
}

static void three_pages_show_every_step(void **state) {
    (void)state;
    assert_in_range(expect_whole_steps("1", MACHINE_DEFAULT, 1), BUFFER_STEPS - 1, BUFFER_STEPS);
}

static void double_buffer_never_tears(void **state) {
    (void)state;
    for (machine_kind kind = 0; kind < MACHINE_COUNT; kind++) {
        // A step drawn ahead of the beam may replace one drawn behind it, before that shows.
        assert_in_range(expect_whole_steps("2", kind, 2), BUFFER_STEPS / 2, 2 * BUFFER_STEPS);
    }
}

static void double_buffer_shows_only_its_place(void **state) {
    (void)state;
    guest *g = run_until_ready("screens.exe", "3", MACHINE_DEFAULT);
    screen s = screen_of(g, MODE_13H);
    for (int at = 0; at < WIDTH * s.height; at++) {
        int x = at % WIDTH;
        int y = at / WIDTH;
        expect_color(&s, x, y, y >= 100 && y < 150 && x == (y - 90) * 37 % 320 ? 9 : 0, 0);
    }
    guest_free(g);
}

static void palette_changes_only_in_the_dark(void **state) {
    (void)state;
    for (machine_kind kind = 0; kind < MACHINE_COUNT; kind++) {
        guest *g = run_until_ready("screens.exe", "4", kind);
        int first = 0;
        while (run_frame(g)) {
            screen s = screen_of(g, MODE_13H);
            first = color_at(&s, 0, 0);
            for (int x = 0; x < 256; x++) {
                expect_color(&s, x, 199, color_at(&s, x, 0), kind);
            }
            // The slow machine needs two retraces for a whole palette.
            assert_true(kind == MACHINE_SLOW || color_at(&s, 255, 0) == (first + 255) % 256);
        }
        assert_int_equal(first, 256 - 4 * 5);
        guest_free(g);
    }
}

static void interrupt_moves_a_sprite_every_frame(void **state) {
    (void)state;
    for (int run = 0; run < 2 * MACHINE_COUNT; run++) {
        guest *g = run_until_ready("screens.exe", run % 2 ? "5 1" : "5 0", run / 2);
        int left = 1;
        for (; run_frame(g); left++) {
            screen s = screen_of(g, MODE_13H);
            for (int at = 0; at < WIDTH * s.height; at++) {
                int x = at % WIDTH;
                int y = at / WIDTH;
                int color = over_sprite(scene_page_pixel(x, y), x - left - 1, y - MOVER_Y);
                expect_color(&s, x, y, color, left);
            }
        }
        assert_int_equal(left, MOVER_FRAMES - 1);
        guest_free(g);
    }
}

static void transitions_pass_through_their_shapes(void **state) {
    (void)state;
    // Whether the top left, the top middle, the left middle and the centre have changed at a time
    // when about half the screen has; -1 is either.
    static const int halfway[6][4] = {{1, 1, 1, 1}, {1, 1, 1, 1},     {1, 0, 1, 0},
                                      {1, 1, 0, 0}, {-1, -1, -1, -1}, {1, -1, 1, 0}};
    static const uint32_t last[6] = {0x000000, 0xFFFFFF, 0x0800FF, 0x0800FF, 0x0800FF, 0x0800FF};
    static const unsigned probes[4][2] = {{2, 2}, {320, 2}, {2, 200}, {320, 200}};
    for (int kind = 0; kind < 6; kind++) {
        guest *g = run_until_ready("screens.exe", (char[]){'6', ' ', (char)('0' + kind), 0},
                                   MACHINE_DEFAULT);
        bool seen_halfway = false;
        int finished = 0;
        while (run_frame(g)) {
            int changed = 0;
            finished = 0;
            for (unsigned at = 0; at < 64000; at++) {
                uint32_t color = guest_pixel(g, at % WIDTH * 2, at / WIDTH * 2);
                changed += color != 0x0400FF;
                finished += color == last[kind];
            }
            for (int i = 0; !seen_halfway && changed >= 30000 && i < 4; i++) {
                assert_true(finished < 64000);
                int probe = guest_pixel(g, probes[i][0], probes[i][1]) != 0x0400FF;
                assert_true(halfway[kind][i] < 0 || halfway[kind][i] == probe);
            }
            seen_halfway |= changed >= 30000;
        }
        assert_int_equal(finished, 64000);
        guest_free(g);
    }
}

static void raster_changes_land_on_their_lines(void **state) {
    (void)state;
    for (machine_kind kind = 0; kind < MACHINE_COUNT; kind++) {
        guest *g = run_until_ready("screens.exe", "7", kind);
        assert_true(run_frame(g));
        for (unsigned line = 0; line < 400; line++) {
            assert_int_equal(guest_pixel(g, 0, line) >> 18, line / 8);
            assert_int_equal(guest_pixel(g, 0, line) & 0xFF00,
                             line > 100 && line < 104 ? 0xFF00 : 0);
            assert_int_equal(guest_pixel(g, 639, line) >> 18, line / 8);
        }
        assert_int_equal(guest_pixel(g, 639, 100) & 0xFF00, 0xFF00);
        guest_free(g);
    }
}

int run_screen_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scroller_shows_the_map),
        cmocka_unit_test(scroller_is_right_without_room_for_a_spare_page),
        cmocka_unit_test(pages_flip_and_pan_above_a_panel),
        cmocka_unit_test(three_pages_show_every_step),
        cmocka_unit_test(double_buffer_never_tears),
        cmocka_unit_test(double_buffer_shows_only_its_place),
        cmocka_unit_test(palette_changes_only_in_the_dark),
        cmocka_unit_test(interrupt_moves_a_sprite_every_frame),
        cmocka_unit_test(transitions_pass_through_their_shapes),
        cmocka_unit_test(raster_changes_land_on_their_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
