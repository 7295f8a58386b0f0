// flip: balls bounce on two flipped pages of mode Z, each page with its own save-under. After a key
// they lose height: Space kicks them up again, and the left and right arrows blow them along.
#include <engine/engine.h>

#include "assets.h"

enum { PAGE_COUNT = 2, UNDER_BYTES = 10240, WALL = 34, CEILING = 72 };
enum { SPIN_PIXELS = 3, SHADOW_RAISE = 3, SHADOW_SHRINK_HEIGHT = 110 };
enum { GRAVITY = FIXED_ONE * 3 / 16, WIND = FIXED_ONE / 16, TOP_SPEED = FIXED_ONE * 3 };

typedef struct {
    const sheet_t *sheet;
    int shadow; // its frame when the ball touches the floor
    int floor;  // the row on which it lands; lower is nearer
    fixed_t kick;
    fixed_t x, dx;
    fixed_t height, rise;
} ball_t;

// From the back of the stage to the front.
static ball_t balls[] = {
    {&art_zigzag, 1, 322, FIXED(8.75), FIXED(250), FIXED(-1.5), FIXED(60), FIXED(-2)},
    {&art_swirl, 2, 335, FIXED(8.25), FIXED(200), FIXED(1.125), FIXED(170), 0},
    {&art_spot, 2, 347, FIXED(9), FIXED(120), FIXED(-0.875), FIXED(110), FIXED(6)},
    {&art_star, 3, 360, FIXED(8.5), FIXED(170), FIXED(1.25), FIXED(10), FIXED(8)},
    {&art_beach, 3, 374, FIXED(7.5), FIXED(70), FIXED(0.75), FIXED(130), FIXED(-1)},
};

static pages_t pages;
static under_t unders[PAGE_COUNT];
static bool steered;

static void move(ball_t *ball) {
    const bitmap_t *size = &ball->sheet->frames[0].image;
    const fixed_t left = FIXED(WALL + size->width / 2);
    const fixed_t right = FIXED(SCREEN_WIDTH) - left;
    const fixed_t top = FIXED(ball->floor - size->height - CEILING);

    ball->dx += WIND * key_axis(KEY_LEFT, KEY_RIGHT);
    ball->dx = int_clamp(ball->dx, -TOP_SPEED, TOP_SPEED);
    ball->x += ball->dx;
    if (ball->x < left || ball->x > right) {
        ball->x = int_clamp(ball->x, left, right);
        ball->dx = -ball->dx;
    }

    ball->rise = key_pressed(KEY_SPACE) ? ball->kick : ball->rise - GRAVITY;
    ball->height += ball->rise;
    if (ball->height < 0) {
        ball->rise = steered ? -ball->rise * 3 / 4 : ball->kick;
    } else if (ball->height > top) {
        ball->rise = -ball->rise / 2;
    }
    ball->height = int_clamp(ball->height, 0, top);
}

static void draw(surface_t *page, under_t *under) {
    under_restore(under, page);
    for (const ball_t *ball = balls; ball < balls + COUNT_OF(balls); ball++) {
        const int x = fixed_to_int(ball->x);
        const int height = fixed_to_int(ball->height);
        const int shadow = int_max(ball->shadow - height / SHADOW_SHRINK_HEIGHT, 0);
        const int spin = x / SPIN_PIXELS % ball->sheet->count;
        ASSERT(under_draw(under, page, &art_shadow.frames[shadow], x, ball->floor - SHADOW_RAISE,
                          SPRITE_KEYED));
        ASSERT(under_draw(under, page, &ball->sheet->frames[spin], x, ball->floor - height,
                          SPRITE_KEYED));
    }
}

int main(void) {
    video_open(VIDEO_Z);
    ASSERT(pages_open(&pages, (pages_setup_t){.count = PAGE_COUNT}));
    keyboard_open();
    ASSERT(sheet_prepare(&art_shadow, pages_back(&pages)));
    for (int i = 0; i < COUNT_OF(balls); i++) {
        ASSERT(sheet_prepare(balls[i].sheet, pages_back(&pages)));
    }
    palette_load(&art_palette);
    for (int i = 0; i < PAGE_COUNT; i++) {
        ASSERT(under_open(&unders[i], UNDER_BYTES));
        bitmap_put(pages_back(&pages), 0, 0, &art_stage);
        pages_flip(&pages, 0, 0);
    }
    log_line("ready");

    while (!key_pressed(KEY_ESC)) {
        keyboard_poll();
        steered = steered || key_any() != KEY_NONE;
        for (int i = 0; i < COUNT_OF(balls); i++) {
            move(&balls[i]);
        }
        draw(pages_back(&pages), &unders[pages.back]);
        pages_flip(&pages, 0, 0);
    }
    return 0;
}
