/* Two figures that the demos must reach, measured on the default machine from outside the guest.
 * They are printed. An argument names another folder of demos, such as the clang build. */
#include "dotclock/vga_inspect.h"
#include "guest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 320, HEIGHT = 200, SCALE = 2, VIDEO_MEMORY = 0xA0000 };
enum { PANEL_ROWS = 24, CELL = 8, COLUMNS = WIDTH / CELL, ROWS = HEIGHT / CELL };
enum { TANKS_FRAMES = 300, SCAN_TAB = 0x0F, PATH_LIMIT_MICROSECONDS = 100000 };

typedef uint8_t screen_pixels[HEIGHT][WIDTH];

static const char *folder;

static guest *start_demo(const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.exe", folder, name);
    guest *g = guest_start(path, NULL);
    for (int frame = 0; !strstr(g->log, "ready"); frame++) {
        assert_in_range(frame, 0, 300);
        guest_frames(g, 1);
    }
    return g;
}

static void send(guest *g, dc_input input) {
    guest_send(g, input);
    guest_frames(g, 2);
}

typedef struct screen_cell {
    bool changed; /* in video memory, during this frame */
    bool not_old, not_new;
    bool seen;
} screen_cell;

/* Joins the changed cells that touch this one, and adds up how the beam showed them. */
static void gather(screen_cell cells[ROWS][COLUMNS], int row, int column, screen_cell *patch) {
    if (row < 0 || row >= ROWS || column < 0 || column >= COLUMNS) {
        return;
    }
    screen_cell *cell = &cells[row][column];
    if (!cell->changed || cell->seen) {
        return;
    }
    cell->seen = true;
    patch->not_old |= cell->not_old;
    patch->not_new |= cell->not_new;
    for (int i = 0; i < 9; i++) {
        gather(cells, row + i / 3 - 1, column + i % 3 - 1, patch);
    }
}

/* True if every patch that changed was shown wholly as it was or wholly as it became.
 * Objects that touch count as one, so this is stricter than following each of them. */
static bool all_whole(dc_picture shown, uint8_t (*colors)[3], screen_pixels old,
                      screen_pixels now) {
    screen_cell cells[ROWS][COLUMNS] = {0};
    for (int y = PANEL_ROWS; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            screen_cell *cell = &cells[y / CELL][x / CELL];
            cell->changed |= old[y][x] != now[y][x];
            for (int line = y * SCALE; line < (y + 1) * SCALE; line++) {
                const uint8_t *dot = &shown.rgb[3 * (line * shown.width + x * SCALE)];
                cell->not_old |= memcmp(dot, colors[old[y][x]], 3) != 0;
                cell->not_new |= memcmp(dot, colors[now[y][x]], 3) != 0;
            }
        }
    }
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        screen_cell patch = {0};
        gather(cells, i / COLUMNS, i % COLUMNS, &patch);
        if (patch.not_old && patch.not_new) {
            return false;
        }
    }
    return true;
}

/* Video memory is read as each frame ends, when the demo is waiting and the picture is settled. */
static double percent_whole(bool naive) {
    static screen_pixels screens[2];
    uint8_t colors[256][3];
    guest *g = start_demo("tanks");
    if (naive) {
        send(g, (dc_input){.kind = DC_INPUT_KEY_DOWN, .code = SCAN_TAB});
        send(g, (dc_input){.kind = DC_INPUT_KEY_UP, .code = SCAN_TAB});
        assert_non_null(strstr(g->log, "naive order"));
    } else {
        guest_frames(g, 4);
    }
    const dc_vga_dac *dac = dc_vga_get_dac(dc_machine_vga(g->machine));
    for (size_t i = 0; i < sizeof colors; i++) {
        colors[i / 3][i % 3] = dc_vga_level(dac->colours[i / 3][i % 3]);
    }
    dc_peek(g->machine, VIDEO_MEMORY, screens[0][0], sizeof screens[0]);
    int whole = 0;
    for (int frame = 1; frame <= TANKS_FRAMES; frame++) {
        guest_frames(g, 1);
        dc_peek(g->machine, VIDEO_MEMORY, screens[frame % 2][0], sizeof screens[0]);
        assert_true(memcmp(screens[0], screens[1], sizeof screens[0]) != 0);
        whole +=
            all_whole(dc_frame(g->machine), colors, screens[1 - frame % 2], screens[frame % 2]);
    }
    guest_free(g);
    return 100.0 * whole / TANKS_FRAMES;
}

static void tanks_shows_its_objects_whole(void **state) {
    (void)state;
    const double retained = percent_whole(false);
    const double naive = percent_whole(true);
    printf(
        "tanks: every moving object is whole in %.1f%% of %d frames; in the naive order, %.1f%%\n",
        retained, TANKS_FRAMES, naive);
    assert_true(retained >= 95);
    assert_true(naive < 95); /* or the measure could not see flicker */
}

/* The demo times path_find() by the timer chip. The clicks are in the four corners, so that the
 * walks are the longest there are, and in the pond, which no path reaches. */
static void quest_finds_any_path_quickly(void **state) {
    (void)state;
    static const int16_t clicks[][2] = {{8, 110}, {312, 142}, {34, 180}, {312, 116}, {300, 175}};
    guest *g = start_demo("quest");
    long longest = 0;
    for (size_t i = 0; i < sizeof clicks / sizeof *clicks; i++) {
        const char *news = g->log + g->log_size;
        send(g, (dc_input){.kind = DC_INPUT_MOUSE_TO,
                           .x = clicks[i][0] * SCALE,
                           .y = clicks[i][1] * SCALE});
        send(g, (dc_input){.kind = DC_INPUT_BUTTON_DOWN, .code = DC_BUTTON_LEFT});
        send(g, (dc_input){.kind = DC_INPUT_BUTTON_UP, .code = DC_BUTTON_LEFT});
        for (int round = 0; !strstr(news, "\nat "); round++) {
            assert_in_range(round, 0, 20);
            guest_frames(g, 50);
        }
        const char *time = strstr(news, " legs in ");
        const long microseconds = time ? strtol(time + strlen(" legs in "), NULL, 10) : 0;
        assert_in_range(microseconds, 1, PATH_LIMIT_MICROSECONDS);
        longest = microseconds > longest ? microseconds : longest;
    }
    printf("quest: the slowest path took %.1f ms\n", longest / 1000.0);
    guest_free(g);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tanks_shows_its_objects_whole),
        cmocka_unit_test(quest_finds_any_path_quickly),
    };
    folder = argc > 1 ? argv[1] : DEMOS;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
