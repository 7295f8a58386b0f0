// parallax: six layers scroll past a window, and a rider gallops in and out of it, clipped by its
// edges. The flames move only in the palette. The left and right arrows rein in and spur the horse.
#include <engine/engine.h>

#include "assets.h"

enum { VIEW_X = 32, VIEW_Y = 14, VIEW_WIDTH = 256, VIEW_HEIGHT = 168 };
enum { FRAMES_PER_TICK = 2, CAMERA_SPEED = 4, RIDER_Y = VIEW_Y + 154, RIDER_SPEED = 3 };
enum { RIDER_MIDDLE = VIEW_X + VIEW_WIDTH / 2, RIDER_REACH = VIEW_WIDTH / 2 + 8 };
// Every layer is back at its start after this far, so the camera can wrap unseen.
enum { CAMERA_PERIOD = 512 * 32 * 175 };
enum { FLAME_DIMMEST = 11, FLAME_FULL = 16 };
enum { PINES, OAK, BUSHES };
enum { REEDS, FENCE, BOULDER };

static const layer_piece_t woods[] = {
    {PINES, 0, 0},   {BUSHES, 64, 0},  {BUSHES, 128, 0}, {OAK, 192, 0},
    {PINES, 256, 0}, {BUSHES, 320, 0}, {OAK, 384, 0},    {BUSHES, 448, 0},
};

static const layer_piece_t verge[] = {
    {REEDS, 0, 0},     {FENCE, 64, 0},  {FENCE, 128, 0},   {REEDS, 192, 0},
    {BOULDER, 256, 0}, {REEDS, 320, 0}, {BOULDER, 384, 0}, {REEDS, 448, 0},
};

// The rider comes before the last.
static const layer_t layers[] = {
    {&art_sky, NULL, 0, ART_SKY_WIDTH, VIEW_Y, ART_SKY_HEIGHT, FIXED(1.0 / 32), SPRITE_OPAQUE},
    {&art_peaks, NULL, 0, ART_PEAKS_WIDTH, VIEW_Y + 44, ART_PEAKS_HEIGHT, FIXED(0.125),
     SPRITE_KEYED},
    {&art_hills, NULL, 0, ART_HILLS_WIDTH, VIEW_Y + 58, ART_HILLS_HEIGHT, FIXED(0.25),
     SPRITE_KEYED},
    {&art_woods, woods, COUNT_OF(woods), COUNT_OF(woods) * ART_WOODS_WIDTH, VIEW_Y + 68,
     ART_WOODS_HEIGHT, FIXED(0.5), SPRITE_KEYED},
    {&art_track, NULL, 0, ART_TRACK_WIDTH, VIEW_Y + 128, ART_TRACK_HEIGHT, FIXED(1), SPRITE_OPAQUE},
    {&art_verge, verge, COUNT_OF(verge), COUNT_OF(verge) * ART_VERGE_WIDTH, VIEW_Y + 136,
     ART_VERGE_HEIGHT, FIXED(1.5), SPRITE_KEYED},
};
enum { LAYERS_BEHIND = COUNT_OF(layers) - 1 };

static const anim_list_t gallop = {NULL, ART_RIDER_COUNT, 2, ANIM_LOOP};
static buffer_t buffer;

// The colours climb the flame, and each burns down by a random amount.
static void flicker(unsigned tick) {
    static const rgb_t ember = {48, 8, 0};
    rgb_t colors[ART_FLAME_COUNT];
    for (unsigned i = 0; i < ART_FLAME_COUNT; i++) {
        const rgb_t color = art_palette.colors[ART_FLAME_FIRST + (i - tick / 2) % ART_FLAME_COUNT];
        colors[i] = rgb_mix(ember, color, random_between(FLAME_DIMMEST, FLAME_FULL), FLAME_FULL);
    }
    palette_write(ART_FLAME_FIRST, ART_FLAME_COUNT, colors);
}

static void open_window(void) {
    static const rect_t view = {VIEW_X, VIEW_Y, VIEW_WIDTH, VIEW_HEIGHT};
    ASSERT(buffer_open(&buffer, video_open(VIDEO_13H), ART_WINDOW_HEIGHT));
    ASSERT(sheet_prepare(&art_rider, &buffer.surface));
    for (int i = 0; i < COUNT_OF(layers); i++) {
        ASSERT(layers[i].flags == SPRITE_OPAQUE || sheet_prepare(layers[i].sheet, &buffer.surface));
    }
    palette_load(&art_palette);
    bitmap_put(&buffer.surface, 0, 0, &art_window);
    buffer_present_all(&buffer);
    surface_clip(&buffer.surface, &view);
}

int main(void) {
    open_window();
    keyboard_open();
    video_set_cadence(FRAMES_PER_TICK);
    video_wait_retrace();
    log_line("ready");

    anim_t anim = {&gallop, 0};
    bool steered = false;
    int camera = 0;
    int lead = 0; // how far the rider is ahead of the window's middle
    for (unsigned tick = 0; !key_pressed(KEY_ESC); tick++) {
        keyboard_poll();
        steered = steered || key_any() != KEY_NONE;
        if (steered) {
            lead += RIDER_SPEED * key_axis(KEY_LEFT, KEY_RIGHT);
            lead = int_clamp(lead, -RIDER_REACH, RIDER_REACH);
        } else {
            lead = fixed_to_int(RIDER_REACH * fixed_sin((int)(tick * 2 % ANGLE_TURN)));
        }
        camera = (camera + CAMERA_SPEED) % CAMERA_PERIOD;
        anim_tick(&anim);
        flicker(tick);

        surface_t *view = &buffer.surface;
        layers_draw(view, layers, LAYERS_BEHIND, camera);
        sprite_draw(view, &art_rider.frames[anim_frame(&anim)], RIDER_MIDDLE + lead, RIDER_Y,
                    SPRITE_KEYED);
        layers_draw(view, &layers[LAYERS_BEHIND], 1, camera);
        buffer_present(&buffer);
    }
    return 0;
}
