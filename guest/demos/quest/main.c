// quest: an adventure scene. Click to walk; the hero finds a way round things, passes behind them
// and shrinks with distance. Click a thing to hear about it. The arrows and Space stand in for the
// mouse.
#include <engine/engine.h>

#include "assets.h"

enum { FRAMES_PER_TICK = 2, HEIGHT = ART_GLADE_HEIGHT, CELL = 4, UNDER_BYTES = 4096 };
enum { STANDING = ART_HERO_COUNT / 2, POINTER_SPEED = 4, READING_TICKS = 70 };
enum { SIGN, WELL, OAK, SWORD, DOOR, FROG };

static const struct {
    const char *name, *answer;
} things[] = {
    [SIGN] = {"a signpost", "One arm says HERE, the other THERE."},
    [WELL] = {"a well", "I say hello. It says hello first."},
    [OAK] = {"an old oak", "Two eyes look back from the hollow."},
    [SWORD] = {"a sword in a stone", "Stuck. It seems I am not a king."},
    [DOOR] = {"the tower door", "A note: BACK IN 100 YEARS."},
    [FROG] = {"a frog", "It has a crown. I am not kissing it."},
};

// In the order in which the demo visits them.
static const hotspot_t hotspots[] = {
    {{35, 116, 48, 54}, WELL, {98, 168}},   {{223, 96, 20, 42}, SWORD, {206, 132}},
    {{257, 78, 21, 32}, DOOR, {266, 114}},  {{20, 96, 30, 20}, SIGN, {58, 112}},
    {{268, 152, 22, 16}, FROG, {212, 172}}, {{168, 92, 22, 52}, OAK, {146, 146}},
};

static const scene_t scene = {.scenery = &art_scenery,
                              .walkmap = {&art_walk, CELL, CELL},
                              .far_y = 108,
                              .near_y = 182,
                              .far_scale = FIXED(0.5),
                              .near_scale = FIXED(1),
                              .hotspots = hotspots,
                              .hotspot_count = COUNT_OF(hotspots)};
static const anim_list_t stride = {NULL, ART_HERO_COUNT, 2, ANIM_PING_PONG};
static const rect_t caption_box = {10, 189, 300, TEXT_SIZE};

static struct {
    fixed_t x, y;
    unsigned flags;
    anim_t anim;
    path_t path;
    bool walking;
    const hotspot_t *goal; // what he will speak of when he arrives
} hero = {.x = FIXED(150), .y = FIXED(178), .anim = {&stride, 0}};

static buffer_t buffer;
static under_t under;
static point_t pointer;
static bool steered;
static const char *answer;
static int reading_ticks;

static void go(point_t to) {
    hero.goal = scene_hotspot(&scene, to.x, to.y);
    const point_t from = {fixed_to_int(hero.x), fixed_to_int(hero.y)};
    const uint32_t start = clock_now();
    const path_result_t result =
        path_find(&hero.path, &scene.walkmap, from, hero.goal ? hero.goal->stand : to, PATH_A_STAR);
    log_line("path of %d legs in %u us", hero.path.count,
             (unsigned)(clock_now() - start) * 1000 / (CLOCK_HZ / 1000));
    hero.walking = result == PATH_FOUND || result == PATH_PARTIAL;
    reading_ticks = 0;
}

static void face(fixed_t towards) {
    if (towards != 0) {
        hero.flags = towards < 0 ? SPRITE_MIRROR : SPRITE_KEYED;
    }
}

static void walk(void) {
    const fixed_t before = hero.x;
    const fixed_t speed = 2 * scene_scale(&scene, fixed_to_int(hero.y));
    hero.walking = path_follow(&hero.path, &hero.x, &hero.y, speed);
    face(hero.x - before);
    anim_tick(&hero.anim);
    if (hero.walking) {
        return;
    }
    log_line("at %d,%d", fixed_to_int(hero.x), fixed_to_int(hero.y));
    if (hero.goal) {
        face(FIXED(hero.goal->area.x) - hero.x);
        answer = things[hero.goal->tag].answer;
        reading_ticks = READING_TICKS;
        log_line("%s", answer);
    }
}

static void move_pointer(int right, int down) {
    pointer.x = int_clamp(pointer.x + right, 0, SCREEN_WIDTH - 1);
    pointer.y = int_clamp(pointer.y + down, 0, HEIGHT - 1);
}

// The pointer glides to each hotspot in turn. True when it clicks.
static bool play_alone(void) {
    static int next;
    if (hero.walking || reading_ticks > 0) {
        return false;
    }
    const rect_t *area = &hotspots[next].area;
    const int right = area->x + area->width / 2 - pointer.x;
    const int down = area->y + area->height / 2 - pointer.y;
    if (right == 0 && down == 0) {
        next = (next + 1) % COUNT_OF(hotspots);
        return true;
    }
    move_pointer(right / 6 + int_clamp(right, -1, 1), down / 6 + int_clamp(down, -1, 1));
    return false;
}

// True on a click.
static bool read_input(void) {
    static point_t last = {SCREEN_WIDTH / 2, HEIGHT / 2};
    const mouse_t mouse = mouse_poll();
    keyboard_poll();
    if (mouse.x != last.x || mouse.y != last.y || mouse.pressed) {
        pointer = last = (point_t){mouse.x, mouse.y};
    }
    steered = steered || mouse.pressed || key_any() != KEY_NONE;
    if (!steered) {
        return play_alone();
    }
    move_pointer(POINTER_SPEED * key_axis(KEY_LEFT, KEY_RIGHT),
                 POINTER_SPEED * key_axis(KEY_UP, KEY_DOWN));
    return mouse.pressed || key_pressed(KEY_SPACE);
}

static void draw_caption(const char *text, uint8_t color) {
    static const char *shown;
    if (text != shown) {
        shown = text;
        draw_fill(&buffer.surface, caption_box, ART_SHADE);
        text_draw(&buffer.surface, (SCREEN_WIDTH - TEXT_SIZE * (int)strlen(text)) / 2,
                  caption_box.y, color, text);
    }
}

static void draw(void) {
    surface_t *surface = &buffer.surface;
    const hotspot_t *pointed = scene_hotspot(&scene, pointer.x, pointer.y);
    under_restore(&under, surface);
    if (reading_ticks > 0) {
        draw_caption(answer, ART_INK);
    } else {
        draw_caption(pointed ? things[pointed->tag].name : "Click to walk, or on a thing", ART_DIM);
    }
    const placed_t figure = {&art_hero.frames[hero.walking ? anim_frame(&hero.anim) : STANDING],
                             fixed_to_int(hero.x), fixed_to_int(hero.y), hero.flags};
    ASSERT(under_save(&under, surface, scene_box(&scene, &figure)));
    scene_draw(&scene, surface, &figure);
    ASSERT(under_draw(&under, surface, &art_pointer.frames[pointed ? 1 : 0], pointer.x, pointer.y,
                      SPRITE_KEYED));
}

int main(void) {
    ASSERT(buffer_open(&buffer, video_open(VIDEO_13H), HEIGHT));
    ASSERT(under_open(&under, UNDER_BYTES));
    keyboard_open();
    mouse_open();
    pointer = (point_t){SCREEN_WIDTH / 2, HEIGHT / 2};
    palette_load(&art_palette);
    bitmap_put(&buffer.surface, 0, 0, &art_glade);
    buffer_present_all(&buffer);
    video_set_cadence(FRAMES_PER_TICK);
    video_wait_retrace();
    log_line("ready");

    while (!key_pressed(KEY_ESC)) {
        reading_ticks = int_max(reading_ticks - 1, 0);
        if (read_input()) {
            go(pointer);
        } else if (hero.walking) {
            walk();
        }
        draw();
        buffer_present(&buffer);
    }
    return 0;
}
