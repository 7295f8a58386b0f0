// parade: four drummers share four drawings and march out of step. The retrace interrupt moves,
// animates and draws them, while the main program spends all its time on the Mandelbrot set.
// Space halts them, and sets them off again.
#include <engine/engine.h>

#include "assets.h"

enum { DRUMMERS = 4, STEP_TICKS = 9, STANDING = 1, OFF_SCREEN = 16, FRONT_ROW = 198 };
enum { LAP = SCREEN_WIDTH + 2 * OFF_SCREEN, HALT_X = 100, HALT_GAP = 40 };
enum { ITERATIONS = 2 * ART_FRACTAL_COUNT };

static const rect_t canvas = {96, 27, 128, 72};
static const point_t sign = {96, 108};

// The middle of each view, and the width of a pixel.
static const struct {
    fixed_t x, y, step;
} views[] = {
    {FIXED(-0.7), FIXED(0), FIXED(0.026)},
    {FIXED(-0.16), FIXED(1.035), FIXED(0.0005)},
    {FIXED(-1.25), FIXED(0.06), FIXED(0.0012)},
    {FIXED(0.34), FIXED(0.06), FIXED(0.0009)},
};

static const anim_list_t march = {NULL, ART_DRUMMER_COUNT, STEP_TICKS, ANIM_LOOP};
static mover_t movers[DRUMMERS + 1]; // and one with no picture, which shows the fractal
static volatile bool halted;
static surface_t *screen;
static bitmap_t fractal;
static volatile unsigned rows_done;

// In the interrupt. Each drummer starts a drawing later than the one before.
static void walk(mover_t *self) {
    const int number = self - movers;
    if (halted) {
        self->anim.list = NULL;
    } else if (!self->anim.list) {
        self->anim = (anim_t){&march, number * STEP_TICKS};
    } else if (self->anim.time % 3 != 0) {
        self->x = int_wrap(self->x + OFF_SCREEN + 1, LAP) - OFF_SCREEN;
    }
}

// In the interrupt too, so that the beam never meets half a row.
static void show_rows(mover_t *self) {
    static unsigned rows_shown;
    (void)self;
    for (; rows_shown != rows_done; rows_shown++) {
        const int row = rows_shown % canvas.height;
        bitmap_put_part(screen, canvas.x, canvas.y + row, &fractal,
                        (rect_t){0, row, canvas.width, 1});
    }
}

static void halt_or_march(void) {
    halted = !halted;
    // Once the interrupt has seen that, it leaves positions and frames to the main program.
    for (int i = 0; halted && i < DRUMMERS; i++) {
        mover_place(&movers[i], HALT_X + i * HALT_GAP, FRONT_ROW, STANDING);
    }
    log_line("%s", halted ? "halt" : "march");
}

static void mix_fractal_colors(void) {
    static const rgb_t stops[] = {{2, 4, 22}, {8, 34, 58}, {60, 62, 58}, {63, 36, 2}, {34, 2, 26}};
    enum { SPAN = ART_FRACTAL_COUNT / (COUNT_OF(stops) - 1) };
    for (int i = 0; i < ART_FRACTAL_COUNT; i++) {
        const rgb_t color = rgb_mix(stops[i / SPAN], stops[i / SPAN + 1], i % SPAN, SPAN);
        palette_write(ART_FRACTAL_FIRST + i, 1, &color);
    }
}

static uint8_t escape_color(fixed_t real, fixed_t imaginary) {
    fixed_t x = 0;
    fixed_t y = 0;
    for (int i = 0; i < ITERATIONS; i++) {
        const fixed_t xx = fixed_mul(x, x);
        const fixed_t yy = fixed_mul(y, y);
        if (xx + yy > FIXED(4)) {
            return ART_FRACTAL_FIRST + i % ART_FRACTAL_COUNT;
        }
        y = 2 * fixed_mul(x, y) + imaginary;
        x = xx - yy + real;
    }
    return ART_SHADE;
}

// False if Esc was pressed meanwhile.
static bool draw_view(int view) {
    surface_t surface = surface_of_bitmap(&fractal);
    const fixed_t step = views[view].step;
    for (int row = 0; row < canvas.height; row++) {
        // A pixel of this mode is a fifth taller than it is wide.
        const fixed_t imaginary = views[view].y + (row - canvas.height / 2) * step * 6 / 5;
        for (int column = 0; column < canvas.width; column++) {
            const fixed_t real = views[view].x + (column - canvas.width / 2) * step;
            draw_pixel(&surface, column, row, escape_color(real, imaginary));
        }
        rows_done++;
        keyboard_poll();
        if (key_pressed(KEY_ESC)) {
            return false;
        }
        if (key_pressed(KEY_SPACE)) {
            halt_or_march();
        }
    }
    return true;
}

int main(void) {
    screen = video_open(VIDEO_13H);
    ASSERT(bitmap_create(&fractal, canvas.width, canvas.height));
    keyboard_open();
    ASSERT(sheet_prepare(&art_drummer, screen));
    palette_load(&art_palette);
    mix_fractal_colors();
    bitmap_put(screen, 0, 0, &art_street);
    text_draw(screen, sign.x, sign.y, ART_INK, " main() is busy");
    for (int i = 0; i < DRUMMERS; i++) {
        movers[i] = (mover_t){
            .sheet = &art_drummer, .x = i * LAP / DRUMMERS, .y = FRONT_ROW, .action = walk};
    }
    movers[DRUMMERS].action = show_rows;
    video_wait_retrace();
    ASSERT(movers_start(screen, movers, COUNT_OF(movers)));
    log_line("ready");

    for (int view = 0; draw_view(view); view = (view + 1) % COUNT_OF(views)) {
        log_line("view %d is done", view + 1);
    }
    return 0;
}
