// The score panel: the score in a font of its own, the planes left, and a notice.
#include "panel.h"

#include "assets.h"
#include "battle.h"

enum { BOX_Y = SKY_HEIGHT + 7, BOX_HEIGHT = 20, HIGHEST_SHOWN = 99999999 };

static const rect_t score_box = {10, BOX_Y, 108, BOX_HEIGHT};
static const rect_t lives_box = {126, BOX_Y, 64, BOX_HEIGHT};
static const rect_t notice_box = {198, BOX_Y, 112, BOX_HEIGHT};
static const font_t digits = {&art_digits, '0', 3, ART_DIGITS_WIDTH, ART_DIGITS_HEIGHT};
static const char *const notices[][2] = {
    [NOTICE_DEMO] = {"  DOGFIGHT", " press a key"},
    [NOTICE_KEYS] = {"Space fires", "Ctrl rolls"},
    [NOTICE_GAME_OVER] = {"  GAME OVER", "Enter: again"},
};

static surface_t *surface;
static int shown_score = -1, shown_lives = -1, shown_notice = -1;

void panel_open(surface_t *screen) {
    surface = screen;
    bitmap_put(surface, 0, SKY_HEIGHT, &art_panel);
}

// Clears the box if its value is new.
static bool renew(int *shown, int value, const rect_t *box) {
    if (*shown == value) {
        return false;
    }
    *shown = value;
    draw_fill(surface, *box, ART_SHADE);
    return true;
}

void panel_update(int score, int lives, notice_t notice) {
    if (renew(&shown_score, score, &score_box)) {
        char text[12];
        font_draw(surface, score_box.x + 4, BOX_Y + 3, &digits,
                  format(text, sizeof text, "%08d", int_min(score, HIGHEST_SHOWN)));
    }
    if (renew(&shown_lives, lives, &lives_box)) {
        for (int i = 0; i < lives; i++) {
            sprite_draw(surface, art_life.frames, lives_box.x + 1 + i * (ART_LIFE_WIDTH + 1),
                        BOX_Y + 2, SPRITE_KEYED);
        }
    }
    if (renew(&shown_notice, notice, &notice_box)) {
        text_draw(surface, notice_box.x + 8, BOX_Y + 1, ART_INK, notices[notice][0]);
        text_draw(surface, notice_box.x + 8, BOX_Y + 11, ART_DIM, notices[notice][1]);
    }
}
