// tanks: retained drawing on the one visible page of mode 13h. Tab switches to erasing every object
// and then drawing every object, which flickers. The arrows drive a blue tank, and Space fires.
#include "assets.h"
#include "battle.h"
#include "field.h"

enum { TEXT_Y = 9, HIGHEST_SHOWN = 99 };

static void draw_label(surface_t *screen, int x, uint8_t color, const char *text) {
    draw_fill(screen, (rect_t){x, TEXT_Y, TEXT_SIZE * (int)strlen(text), TEXT_SIZE}, ART_SHADE);
    text_draw(screen, x, TEXT_Y, color, text);
}

static void draw_panel(surface_t *screen, bool naive) {
    static const struct {
        const char *name;
        int x;
        uint8_t color;
    } sides[SIDES] = {{"Blue", 12, ART_OURS}, {"Red", 76, ART_THEIRS}};
    static int shown_scores[SIDES] = {-1, -1};
    static int shown_order = -1;
    for (int side = 0; side < SIDES; side++) {
        if (shown_scores[side] != scores[side]) {
            char text[12];
            format(text, sizeof text, "%s %-2d", sides[side].name,
                   int_min(scores[side], HIGHEST_SHOWN));
            draw_label(screen, sides[side].x, sides[side].color, text);
            shown_scores[side] = scores[side];
        }
    }
    if (shown_order != naive) {
        draw_label(screen, 182, ART_INK, naive ? "erase all first" : "retained order ");
        shown_order = naive;
    }
}

static orders_t read_orders(void) {
    static const scancode_t keys[HEADINGS] = {KEY_UP, KEY_RIGHT, KEY_DOWN, KEY_LEFT};
    heading_t heading = NORTH;
    while (heading < HEADINGS && !key_held(keys[heading])) {
        heading++;
    }
    return (orders_t){heading, key_held(KEY_SPACE)};
}

int main(void) {
    static const sheet_t *const sheets[] = {&art_blue, &art_red, &art_shell, &art_blast, &art_oak};
    surface_t *screen = video_open(VIDEO_13H);
    keyboard_open();
    for (int i = 0; i < COUNT_OF(sheets); i++) {
        ASSERT(sheet_prepare(sheets[i], screen));
    }
    // With the panel on top, the first squares are repaired before the beam reaches them.
    surface_t below_panel =
        surface_of_bitmap(&(bitmap_t){screen->pixels + ART_PANEL_HEIGHT * screen->pitch,
                                      SCREEN_WIDTH, ART_TERRAIN_HEIGHT * SQUARE});
    field_open(&below_panel);
    palette_load(&art_palette);
    bitmap_put(screen, 0, 0, &art_panel);
    draw_label(screen, 142, ART_DIM, "Tab:");
    draw_panel(screen, false);
    stage_update(&stage);
    video_wait_retrace();
    log_line("ready");

    bool steered = false;
    bool naive = false;
    while (!key_pressed(KEY_ESC)) {
        keyboard_poll();
        if (key_pressed(KEY_TAB)) {
            naive = !naive;
            log_line("%s order", naive ? "naive" : "retained");
        } else {
            steered = steered || key_any() != KEY_NONE;
        }
        const orders_t orders = read_orders();
        battle_tick(steered ? &orders : NULL);
        battle_show();
        video_wait_retrace();
        draw_panel(screen, naive);
        (naive ? stage_update_naive : stage_update)(&stage);
    }
    return 0;
}
