// road: one picture, drawn once. All that moves is nine ranges of the palette. After a key, the up
// and down arrows are the throttle and the brake.
#include <engine/engine.h>

#include "assets.h"

// Speeds are palette steps a frame.
enum { CRUISE = FIXED_ONE * 3 / 4, CRUISE_SWING = FIXED_ONE / 2 };
enum { TOP_SPEED = FIXED_ONE * 2, PEDAL = FIXED_ONE / 48 };

typedef struct {
    int first, count;
    fixed_t rate;
    bool driven;  // the rate is a share of the car's speed
    fixed_t owed; // the part of a step that is left over
} range_t;

static range_t ranges[] = {
    {ART_LINES_FIRST, ART_LINES_COUNT, FIXED(1), true, 0},
    {ART_TAR_FIRST, ART_TAR_COUNT, FIXED(1), true, 0},
    {ART_KERB_FIRST, ART_KERB_COUNT, FIXED(1), true, 0},
    {ART_GRASS_FIRST, ART_GRASS_COUNT, FIXED(1), true, 0},
    {ART_RAIL_FIRST, ART_RAIL_COUNT, FIXED(1), true, 0},
    {ART_TYRES_FIRST, ART_TYRES_COUNT, FIXED(-0.5), true, 0},
    {ART_GLINTS_FIRST, ART_GLINTS_COUNT, FIXED(0.2), false, 0},
    {ART_SURF_FIRST, ART_SURF_COUNT, FIXED(0.125), false, 0},
    {ART_STARS_FIRST, ART_STARS_COUNT, FIXED(0.1), false, 0},
};

static void turn(range_t *range, fixed_t speed) {
    range->owed += range->driven ? fixed_mul(range->rate, speed) : range->rate;
    const int steps = fixed_to_int(range->owed);
    if (steps != 0) {
        range->owed -= FIXED(steps);
        palette_rotate(range->first, range->count, steps);
    }
}

int main(void) {
    surface_t *screen = video_open(VIDEO_13H);
    keyboard_open();
    palette_fill((rgb_t){0, 0, 0});
    bitmap_put(screen, 0, 0, &art_road);
    palette_load(&art_palette);
    video_wait_retrace();
    log_line("ready");

    bool steered = false;
    fixed_t speed = CRUISE;
    for (int angle = 0; !key_pressed(KEY_ESC); angle = (angle + 1) % ANGLE_TURN) {
        keyboard_poll();
        steered = steered || key_any() != KEY_NONE;
        if (steered) {
            speed = int_clamp(speed + PEDAL * key_axis(KEY_DOWN, KEY_UP), 0, TOP_SPEED);
        } else {
            speed = CRUISE + fixed_mul(CRUISE_SWING, fixed_sin(angle));
        }
        for (int i = 0; i < COUNT_OF(ranges); i++) {
            turn(&ranges[i], speed);
        }
        video_wait_retrace();
    }
    return 0;
}
