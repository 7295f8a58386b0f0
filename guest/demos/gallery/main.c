// gallery: decodes PCX pictures and takes them away by each of the six transitions in turn. After a
// key it waits: 1 to 6 pick a transition, and any other key runs the one that the caption names.
#include <engine/engine.h>

#include "assets.h"

enum { SHOW_FRAMES = 180, PAUSE_FRAMES = 24, FADE_IN_FRAMES = 24, TRANSITION_FRAMES = 70 };
// Every picture's palette starts with black and ends with the caption's colour.
enum { BLACK = 0, INK = 255 };
enum { CAPTION_TOP = 188, CAPTION_HEIGHT = 12, CAPTION_MARGIN = 4 };
enum { CAPTION_TEXT_Y = CAPTION_TOP + (CAPTION_HEIGHT - TEXT_SIZE) / 2, LABEL_X = 192 };

static const struct {
    const char *file, *title;
} pictures[] = {
    {"beacon.pcx", "The last light"},
    {"rings.pcx", "A long way out"},
    {"aurora.pcx", "Northern night"},
    {"reef.pcx", "Over the wreck"},
};

static const char *const transition_names[TRANSITION_COUNT] = {
    [TRANSITION_BLACK] = "fade to black", [TRANSITION_WHITE] = "fade to white",
    [TRANSITION_WIPE_X] = "wipe across",  [TRANSITION_WIPE_Y] = "wipe down",
    [TRANSITION_DISSOLVE] = "dissolve",   [TRANSITION_VORTEX] = "vortex",
};

static palette_t palette;
static bool steered;

static void draw_label(surface_t *screen, transition_t kind, bool chosen) {
    static const rect_t box = {LABEL_X, CAPTION_TOP, SCREEN_WIDTH - LABEL_X, CAPTION_HEIGHT};
    char label[24];
    format(label, sizeof label, "%d %s", kind + 1, transition_names[kind]);
    draw_fill(screen, box, BLACK);
    text_draw(screen, LABEL_X + CAPTION_MARGIN, CAPTION_TEXT_Y, INK, label);
    if (chosen) {
        draw_outline(screen, box, INK);
    }
}

// Ends PAUSE_FRAMES after the last retrace wait, however long the work since then has taken.
static void pause(void) {
    video_set_cadence(PAUSE_FRAMES);
    video_wait_retrace();
    video_set_cadence(1);
}

// The whole palette is one colour by now, so the picture is put up unseen.
static void show(surface_t *screen, int number, transition_t next) {
    blob_t file;
    bitmap_t picture;
    ASSERT(file_load(&file, pictures[number].file));
    ASSERT(pcx_decode(&file, &picture, &palette) == PCX_OK);
    bitmap_put(screen, 0, 0, &picture);
    bitmap_destroy(&picture);
    file_unload(&file);
    draw_fill(screen, (rect_t){0, CAPTION_TOP, LABEL_X, CAPTION_HEIGHT}, BLACK);
    text_draw(screen, CAPTION_MARGIN, CAPTION_TEXT_Y, INK, pictures[number].title);
    draw_label(screen, next, false);
    pause();
    palette_fade(&palette, FADE_IN_FRAMES);
    video_wait_retrace();
}

static scancode_t wait_for_key(void) {
    for (int frame = 0; steered || frame < SHOW_FRAMES; frame++) {
        video_wait_retrace();
        keyboard_poll();
        if (key_any() != KEY_NONE) {
            steered = true;
            return key_pressed(KEY_ESC) ? KEY_ESC : key_any();
        }
    }
    return KEY_NONE;
}

int main(void) {
    static const rgb_t black = {0, 0, 0};
    surface_t *screen = video_open(VIDEO_13H);
    keyboard_open();
    palette_fill(black);
    transition_t next = TRANSITION_BLACK;
    show(screen, 0, next);
    log_line("ready");

    scancode_t key;
    for (int shown = 1; (key = wait_for_key()) != KEY_ESC; shown++) {
        const transition_t kind = key >= KEY_1 && key <= KEY_6 ? (transition_t)(key - KEY_1) : next;
        log_line("%s", transition_names[kind]);
        draw_label(screen, kind, true);
        pause();
        ASSERT(transition_run(kind, screen, BLACK, TRANSITION_FRAMES));
        if (kind != TRANSITION_WHITE) {
            palette_fill(black);
        }
        next = (kind + 1) % TRANSITION_COUNT;
        const int number = shown % COUNT_OF(pictures);
        show(screen, number, next);
        log_line("showing %s", pictures[number].file);
    }
    return 0;
}
