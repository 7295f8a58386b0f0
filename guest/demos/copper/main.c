// copper: the bars and the three panes are all colour 0, changed on every scan line, and twice more
// within each line of the panes. The logo is moved by panning, above a split screen. Space takes
// away the pillars that hide the changes within a line; the left and right arrows turn the bars.
#include <engine/engine.h>

#include "assets.h"

enum { LINES_PER_ROW = 2, UPPER_ROWS = 200 - ART_PANEL_HEIGHT, SWAY = 24, BOB = 24 };
enum { BAR_LINES = UPPER_ROWS * LINES_PER_ROW, BAR_HEIGHT = 28, BAR_SWING = 104, BAR_GAP = 56 };
enum { PANE_COUNT = 3, PANE_ROW = 4, PANE_LINES = ART_PILLAR_HEIGHT * LINES_PER_ROW };
enum { PANE_TOP = BAR_LINES + PANE_ROW * LINES_PER_ROW, WAVE_LENGTH = 64 };
enum { BACKGROUND = 0, TURN_SPEED = 4, TEXT_ROW = 48, TEXT_STEP = 9 };

static const rgb_t black = {0, 0, 0};
static const rgb_t white = {63, 63, 63};
static const rgb_t bar_colors[] = {{63, 6, 14}, {63, 28, 0},  {60, 52, 0}, {8, 54, 12},
                                   {0, 46, 58}, {10, 18, 63}, {46, 10, 63}};
enum { BAR_COUNT = COUNT_OF(bar_colors) };

// The delays put each change under the pillar on the pane's left, on the default machine.
static const struct {
    rgb_t trough, crest;
    int speed;
    int pillar_x;
    uint8_t delay;
} panes[PANE_COUNT] = {
    {{22, 0, 10}, {63, 44, 4}, 1, 0, 0},
    {{0, 6, 24}, {16, 60, 63}, -1, 92, 3},
    {{14, 0, 26}, {63, 26, 54}, 2, 188, 0},
};

static rgb_t dusk[BAR_LINES];
static rgb_t bars[BAR_COUNT][BAR_HEIGHT];
static rgb_t waves[PANE_COUNT][WAVE_LENGTH];
// One for each line of the bars, then those of the panes, then black for the rest of the frame.
static raster_change_t changes[BAR_LINES + PANE_LINES * PANE_COUNT + 1];
static pages_t pages;

// From 0 at either end of `length` to FIXED_ONE in its middle.
static fixed_t hump(int position, int length) {
    return fixed_sin((2 * position + 1) * (ANGLE_TURN / 4) / length);
}

static rgb_t blend(rgb_t from, rgb_t to, fixed_t part) {
    return rgb_mix(from, to, part >> 8, FIXED_ONE >> 8);
}

static rgb_t glint(rgb_t color, fixed_t light) {
    return blend(color, white, int_max(light - FIXED_ONE * 15 / 16, 0) * 10);
}

static void mix_colors(void) {
    for (int line = 0; line < BAR_LINES; line++) {
        dusk[line] = rgb_mix((rgb_t){0, 0, 6}, (rgb_t){18, 4, 24}, line, BAR_LINES);
    }
    for (int bar = 0; bar < BAR_COUNT; bar++) {
        for (int i = 0; i < BAR_HEIGHT; i++) {
            const fixed_t light = hump(i, BAR_HEIGHT);
            bars[bar][i] = glint(blend(black, bar_colors[bar], light), light);
        }
    }
    for (int pane = 0; pane < PANE_COUNT; pane++) {
        for (int i = 0; i < WAVE_LENGTH; i++) {
            const fixed_t light = hump(i, WAVE_LENGTH);
            const fixed_t crest = fixed_mul(light, light);
            waves[pane][i] = glint(blend(panes[pane].trough, panes[pane].crest, crest), crest);
        }
    }
}

static void schedule_changes(void) {
    raster_change_t *change = changes;
    for (int line = 0; line < BAR_LINES; line++) {
        *change++ = (raster_change_t){.line = line, .index = BACKGROUND};
    }
    for (int line = PANE_TOP; line < PANE_TOP + PANE_LINES; line++) {
        for (int pane = 0; pane < PANE_COUNT; pane++) {
            *change++ =
                (raster_change_t){.line = line, .delay = panes[pane].delay, .index = BACKGROUND};
        }
    }
    *change = (raster_change_t){.line = PANE_TOP + PANE_LINES, .index = BACKGROUND};
}

// The bars ride a wheel that is seen edge on. They are painted from the back.
static void paint_bars(int angle) {
    fixed_t depths[BAR_COUNT];
    for (int line = 0; line < BAR_LINES; line++) {
        changes[line].color = dusk[line];
    }
    for (int bar = 0; bar < BAR_COUNT; bar++) {
        depths[bar] = fixed_cos(angle + bar * BAR_GAP);
    }
    for (int painted = 0; painted < BAR_COUNT; painted++) {
        int bar = 0;
        for (int other = 1; other < BAR_COUNT; other++) {
            bar = depths[other] < depths[bar] ? other : bar;
        }
        depths[bar] = INT32_MAX;
        const int top = (BAR_LINES - BAR_HEIGHT) / 2 +
                        fixed_to_int(BAR_SWING * fixed_sin(angle + bar * BAR_GAP));
        for (int i = 0; i < BAR_HEIGHT; i++) {
            changes[top + i].color = bars[bar][i];
        }
    }
}

static void paint_panes(unsigned tick) {
    for (int pane = 0; pane < PANE_COUNT; pane++) {
        const unsigned phase = tick * panes[pane].speed;
        raster_change_t *change = &changes[BAR_LINES + pane];
        for (unsigned line = 0; line < PANE_LINES; line++, change += PANE_COUNT) {
            change->color = waves[pane][(line + phase) % WAVE_LENGTH];
        }
    }
}

static void draw_pillars(bool shown) {
    for (int pane = 1; pane < PANE_COUNT; pane++) {
        const rect_t area = {panes[pane].pillar_x, PANE_ROW, ART_PILLAR_WIDTH, ART_PILLAR_HEIGHT};
        if (shown) {
            bitmap_put(&pages.panel, area.x, area.y, &art_pillar);
        } else {
            draw_fill(&pages.panel, area, BACKGROUND);
        }
    }
}

static void draw_pictures(void) {
    static const char *const lines[] = {"BARS AND PANES ARE ALL COLOUR 0",
                                        "changed as the beam goes by", "Space shows the seams"};
    surface_t *page = pages_back(&pages);
    bitmap_put(page, (page->bounds.width - ART_LOGO_WIDTH) / 2,
               (page->bounds.height - ART_LOGO_HEIGHT) / 2, &art_logo);
    bitmap_put(&pages.panel, 0, 0, &art_panel);
    draw_pillars(true);
    for (int i = 0; i < COUNT_OF(lines); i++) {
        text_draw(&pages.panel, (SCREEN_WIDTH - TEXT_SIZE * (int)strlen(lines[i])) / 2,
                  TEXT_ROW + i * TEXT_STEP, i == 0 ? ART_BRIGHT : ART_DIM, lines[i]);
    }
}

int main(void) {
    video_open(VIDEO_Y);
    ASSERT(pages_open(&pages, (pages_setup_t){1, SCREEN_WIDTH + 2 * SWAY, UPPER_ROWS + 2 * BOB,
                                              ART_PANEL_HEIGHT}));
    keyboard_open();
    palette_fill(black);
    mix_colors();
    schedule_changes();
    draw_pictures();
    palette_load(&art_palette);
    video_wait_retrace();
    log_line("ready");

    bool steered = false;
    bool pillars = true;
    int angle = 0;
    for (int tick = 0; !key_pressed(KEY_ESC); tick = (tick + 1) % ANGLE_TURN) {
        keyboard_poll();
        steered = steered || key_any() != KEY_NONE;
        const int turn = steered ? key_axis(KEY_LEFT, KEY_RIGHT) : 1;
        angle = int_wrap(angle + turn * TURN_SPEED, ANGLE_TURN);
        if (key_pressed(KEY_SPACE)) {
            pillars = !pillars;
            draw_pillars(pillars);
        }
        paint_bars(angle);
        paint_panes(tick);
        pages_flip(&pages, SWAY + fixed_to_int(SWAY * fixed_sin(tick * 3)),
                   BOB + fixed_to_int(BOB * fixed_sin(tick * 5)));
        raster_play(changes, COUNT_OF(changes));
    }
    return 0;
}
