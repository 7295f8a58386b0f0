// The engine's benchmark. It times itself with the timer chip, prints its figures as clocks of the
// default machine, and exits with 1 if one misses its target.
#include "stamp.h"

static bool all_met = true;

static int clocks_in(uint32_t ticks) {
    return (uint64_t)ticks * 100000000 / 3 / CLOCK_HZ;
}

static void require(bool met, const char *target) {
    log_line("  %s: %s", met ? "met" : "MISSED", target);
    all_met &= met;
}

// A disc: four fifths opaque.
static sprite_t make_ball(int size) {
    sprite_t ball = {0};
    ASSERT(bitmap_create(&ball.image, size, size));
    for (int i = 0; i < size * size; i++) {
        int x = 2 * (i % size) - size + 1;
        int y = 2 * (i / size) - size + 1;
        far_write8(ball.image.pixels + i, x * x + y * y <= size * size ? 32 + i % 24 : COLOR_KEY);
    }
    return ball;
}

static void bench_scroller(int tile_count, int speed) {
    enum { FRAMES = 2000, BALLS = 24 };
    static scroller_t scroller;
    surface_t *screen = video_open(VIDEO_Y);
    tileset_t tiles = make_scene_tiles(tile_count);
    map_t map = make_scene_map(128, 128, tile_count);
    sprite_t ball = make_ball(16);
    ASSERT(sprite_prepare(&ball, screen) && scroller_open(&scroller, &tiles, &map, 0));

    meter_t meter = {0};
    int total = 0;
    // The first two frames paint the two pages.
    for (int frame = -2; frame < FRAMES; frame++) {
        surface_t *world = scroller_begin(&scroller, frame * speed, frame * speed);
        for (int i = 0; i < BALLS; i++) {
            // Each lies on four tiles and five bytes, and shares them with no other.
            int x = ((world->bounds.x + 15) & ~15) + i % 6 * 48 + 5 + (i + frame + 2) % 3;
            int y = ((world->bounds.y + 15) & ~15) + i / 6 * 48 + 1 + (i + frame + 2) % 15;
            sprite_draw(world, &ball, x, y, SPRITE_KEYED);
        }
        scroller_show(&scroller);
        if (frame >= 0) {
            meter_update(&meter);
            total += meter.load;
        }
    }
    log_line("scroller, %d tiles, %d pixels a frame diagonally, %d sprites, %d frames:", tile_count,
             speed, BALLS, FRAMES);
    log_line("  load %d%% on average, %d%% at most; %d retraces missed", total / FRAMES, meter.peak,
             meter.missed);
    require(meter.missed == 0, "no retrace missed");
    far_free(tiles.pixels);
    far_free(map.cells);
}

// The loop that a C programmer would write, given every advantage: no clipping, the sprite in the
// program's own segment, and the destination's segment loaded once.
static __attribute__((noinline)) void draw_in_c(far_t to, const uint8_t *pixels, int width,
                                                int height) {
    uint8_t FAR *row = (uint8_t FAR *)far_window(to & ~15) + (to & 15);
    for (int y = 0; y < height; y++, row += SCREEN_WIDTH) {
        for (int x = 0; x < width; x++) {
            uint8_t color = *pixels++;
            if (color != COLOR_KEY) {
                row[x] = color;
            }
        }
    }
}

// The mean over the four alignments. Without a sprite, draws `pixels` in C.
static int time_sprite(surface_t *surface, const sprite_t *sprite, const uint8_t *pixels,
                       int size) {
    enum { REPEATS = 64 };
    uint32_t start = clock_now();
    for (int i = 0; i < REPEATS; i++) {
        if (sprite) {
            sprite_draw(surface, sprite, 8 + i % 4, 8, SPRITE_KEYED);
        } else {
            draw_in_c(surface->pixels + 8 * SCREEN_WIDTH + 8 + i % 4, pixels, size, size);
        }
    }
    return clocks_in(clock_now() - start) / REPEATS;
}

static void bench_sprite(surface_t *surface, const char *where, int size) {
    static uint8_t pixels[32 * 32];
    sprite_t ball = make_ball(size);
    far_read(pixels, ball.image.pixels, size * size);
    int general = time_sprite(surface, &ball, NULL, size);
    ASSERT(sprite_prepare(&ball, surface));
    int fast = time_sprite(surface, &ball, NULL, size);
    surface_clip(surface, &(rect_t){0, 9, SCREEN_WIDTH, size});
    int runs = time_sprite(surface, &ball, NULL, size);
    surface_clip(surface, NULL);
    log_line("%dx%d keyed sprite %s: %d clocks prepared, %d clipped, %d unprepared", size, size,
             where, fast, runs, general);
    if (!surface->planar) {
        int in_c = time_sprite(surface, NULL, pixels, size);
        log_line("  %d for the C loop: %d%%", in_c, (fast * 100 + in_c / 2) / in_c);
        require(fast * 4 <= in_c, "at most a quarter of the C loop");
    }
}

static int time_path(const walkmap_t *map, point_t to, path_method_t method, path_result_t result) {
    static path_t path;
    uint32_t start = clock_now();
    ASSERT(path_find(&path, map, (point_t){2, 2}, to, method) == result);
    return (clock_now() - start) * 1000 / CLOCK_HZ;
}

// The worst cases: walls that force a search of nearly the whole screen, and a goal that is shut
// in.
static void bench_path(void) {
    mask_t mask;
    ASSERT(bitmap_create(&mask, 80, 50));
    surface_t ground = surface_of_bitmap(&mask);
    draw_clear(&ground, 1);
    for (int wall = 0; wall < 4; wall++) {
        draw_fill(&ground, (rect_t){14 + wall * 16, wall % 2 ? 6 : 0, 3, 44}, 0);
    }
    draw_outline(&ground, (rect_t){74, 0, 5, 5}, 0);
    const walkmap_t map = {&mask, 4, 4};
    int a_star = time_path(&map, (point_t){317, 197}, PATH_A_STAR, PATH_FOUND);
    int greedy = time_path(&map, (point_t){317, 197}, PATH_GREEDY, PATH_FOUND);
    int shut_in = time_path(&map, (point_t){306, 10}, PATH_A_STAR, PATH_PARTIAL);
    log_line("path through an 80x50 slalom: %d ms by A*, %d greedy; %d to a goal that is shut in",
             a_star, greedy, shut_in);
}

int main(void) {
    bench_scroller(128, 2);
    bitmap_t buffer;
    ASSERT(bitmap_create(&buffer, SCREEN_WIDTH, 64));
    surface_t in_ram = surface_of_bitmap(&buffer);
    for (int size = 16; size <= 32; size *= 2) {
        bench_sprite(&in_ram, "in RAM", size);
        bench_sprite(video_open(VIDEO_13H), "in mode 13h", size);
        bench_sprite(video_open(VIDEO_Y), "unchained", size);
    }
    bench_path();
    return !all_met;
}
