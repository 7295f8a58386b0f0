// garden: creatures cross a painted background and its edges. They are drawn into a double buffer
// with save-under, and only what changed is presented. The arrow keys fly the blue butterfly.
#include <engine/engine.h>

#include "assets.h"

enum { HEIGHT = ART_GARDEN_HEIGHT, OFF_SCREEN = 24, POND_LEFT = 108, POND_RIGHT = 176 };
enum { RIPPLE_TICKS = 6, UNDER_BYTES = 8192, RABBIT_TICKS = 5 };
enum { DEPTH_POND, DEPTH_SNAIL, DEPTH_HEDGEHOG, DEPTH_RABBIT, DEPTH_AIR };

static const uint8_t rabbit_frames[] = {0, 0, 0, 0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 4, 5};
static const anim_list_t hop = {rabbit_frames, COUNT_OF(rabbit_frames), RABBIT_TICKS, ANIM_LOOP};
static const anim_list_t flap = {NULL, ART_BIRD_COUNT, 4, ANIM_PING_PONG};
static const anim_list_t buzz = {NULL, ART_BEE_COUNT, 1, ANIM_PING_PONG};
static const anim_list_t flutter = {NULL, ART_MORPHO_COUNT, 3, ANIM_PING_PONG};
static const anim_list_t paddle = {NULL, ART_DUCK_COUNT, 14, ANIM_LOOP};
static const anim_list_t creep = {NULL, ART_SNAIL_COUNT, 14, ANIM_LOOP};
static const anim_list_t trot = {NULL, ART_HEDGEHOG_COUNT, 5, ANIM_LOOP};

static bool steered;

// The art faces right.
static void head(object_t *self, fixed_t dx) {
    self->dx = dx;
    if (dx != 0) {
        self->flags = dx < 0 ? SPRITE_MIRROR : SPRITE_KEYED;
    }
}

static void turn_beyond(object_t *self, int left, int right) {
    const int x = fixed_to_int(self->x);
    head(self, (self->dx < 0 ? x < left : x > right) ? -self->dx : self->dx);
}

static void cross(object_t *self) {
    turn_beyond(self, -OFF_SCREEN, SCREEN_WIDTH + OFF_SCREEN);
}

static void swim(object_t *self) {
    turn_beyond(self, POND_LEFT, POND_RIGHT);
}

static void swoop(object_t *self) {
    cross(self);
    self->dy = -fixed_cos(self->age * 4) * 3 / 4;
}

static void bound(object_t *self) {
    const bool leftwards = self->x < FIXED(-OFF_SCREEN) ? false
                           : self->x > FIXED(SCREEN_WIDTH + OFF_SCREEN)
                               ? true
                               : self->flags & SPRITE_MIRROR;
    const fixed_t speed = anim_frame(&self->anim) == 0 ? 0 : FIXED(1.5);
    head(self, leftwards ? -speed : speed);
}

static void loop_about(object_t *self) {
    head(self, fixed_cos(self->age) / 2 + fixed_cos(self->age * 8));
    self->dy = fixed_sin(self->age * 8) * 3 / 4;
}

static void drift(object_t *self) {
    cross(self);
    self->dy = fixed_cos(self->age * 2) * 5 / 8 + fixed_sin(self->age * 32) / 2;
}

static void obey_keys(object_t *self) {
    if (!steered) {
        drift(self);
        return;
    }
    self->dx = FIXED(1.5) * key_axis(KEY_LEFT, KEY_RIGHT);
    self->dy = FIXED(1.25) * key_axis(KEY_UP, KEY_DOWN);
    self->x = int_clamp(self->x, 0, FIXED(SCREEN_WIDTH));
    self->y = int_clamp(self->y, 0, FIXED(HEIGHT));
}

static const struct {
    object_action_t *action;
    const sheet_t *sheet;
    const anim_list_t *anim;
    int depth, x, y;
    fixed_t dx;
} cast[] = {
    {swim, &art_duck, &paddle, DEPTH_POND, 128, 153, FIXED(0.125)},
    {cross, &art_snail, &creep, DEPTH_SNAIL, 290, 175, FIXED(-0.125)},
    {cross, &art_hedgehog, &trot, DEPTH_HEDGEHOG, 150, 181, FIXED(0.5)},
    {bound, &art_rabbit, &hop, DEPTH_RABBIT, 4, 187, 0},
    {swoop, &art_bird, &flap, DEPTH_AIR, 316, 24, FIXED(-1.25)},
    {loop_about, &art_bee, &buzz, DEPTH_AIR, 120, 84, 0},
    {drift, &art_monarch, &flutter, DEPTH_AIR, 250, 142, FIXED(-0.5)},
    {obey_keys, &art_morpho, &flutter, DEPTH_AIR, 60, 56, FIXED(0.625)},
};

static object_t creatures[COUNT_OF(cast)];
static pool_t pool = {creatures, COUNT_OF(creatures), false};
static drawlist_entry_t entries[COUNT_OF(cast)];
static drawlist_t drawlist = {entries, COUNT_OF(entries), 0};
static buffer_t buffer;
static under_t under;

static void spawn_cast(void) {
    for (int i = 0; i < COUNT_OF(cast); i++) {
        const object_t model = {.action = cast[i].action,
                                .sheet = cast[i].sheet,
                                .anim = {cast[i].anim, i},
                                .depth = cast[i].depth,
                                .x = FIXED(cast[i].x),
                                .y = FIXED(cast[i].y),
                                .dx = cast[i].dx};
        ASSERT(sheet_prepare(model.sheet, &buffer.surface));
        ASSERT(pool_spawn(&pool, &model));
    }
}

int main(void) {
    ASSERT(buffer_open(&buffer, video_open(VIDEO_13H), HEIGHT));
    ASSERT(under_open(&under, UNDER_BYTES));
    keyboard_open();
    spawn_cast();
    palette_load(&art_palette);
    bitmap_put(&buffer.surface, 0, 0, &art_garden);
    buffer_present_all(&buffer);
    video_wait_retrace();
    log_line("ready");

    for (unsigned tick = 0; !key_pressed(KEY_ESC); tick++) {
        keyboard_poll();
        steered = steered || key_any() != KEY_NONE;
        pool_update(&pool);
        if (tick % RIPPLE_TICKS == 0) {
            palette_rotate(ART_RIPPLES_FIRST, ART_RIPPLES_COUNT, 1);
        }
        under_restore(&under, &buffer.surface);
        ASSERT(pool_draw(&pool, &drawlist));
        ASSERT(drawlist_draw(&drawlist, &buffer.surface, &under));
        buffer_present(&buffer);
    }
    return 0;
}
