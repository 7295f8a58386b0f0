// The vortex. The picture is kept at 160x100 in the middle of a 256x256 texture. The twist is
// worked out at the corners of a coarse grid, and each cell is stretched between its corners.
#include "vortex.h"

#include "beam.h"
#include "loops.h"

#include <engine/buffer.h>
#include <engine/draw.h>
#include <engine/sprite.h>

enum { TEXTURE = 256, PICTURE_WIDTH = 160, PICTURE_HEIGHT = 100, PICTURE_RADIUS = 96 };
enum { CELL = 16, CELL_SAMPLES = 8, COLUMNS = SCREEN_WIDTH / CELL };

// Drawing and presenting a picture takes under three frames on a 33 MHz 386.
enum { FRAMES_PER_STEP = 3 };

typedef struct {
    int u, v; // 8.8, from the texture's centre
    bool outside;
} corner_t;

// What happens to all the points at one distance from the centre.
typedef struct {
    int cosine, sine; // 8.8, times the zoom
    bool outside, known;
} ring_t;

// `progress` runs from 0 to FIXED_ONE.
static ring_t twist_ring(int radius, fixed_t progress) {
    enum { FARTHEST = TEXTURE / 2 - 2 };
    fixed_t size = FIXED_ONE - fixed_mul(progress, progress) + FIXED_ONE / 256;
    int source_radius = (radius << 16) / size;
    int zoom = source_radius > FARTHEST ? (FARTHEST << 8) / radius : (1 << 24) / size;
    // The middle turns fastest.
    int turns = ANGLE_TURN / 2 + 40 * ANGLE_TURN / (int_min(source_radius, FARTHEST) + 36);
    int angle = fixed_mul(fixed_mul(turns, progress), progress / 2 + FIXED_ONE / 2);
    return (ring_t){fixed_mul(fixed_cos(angle), zoom), fixed_mul(fixed_sin(angle), zoom),
                    source_radius > PICTURE_RADIUS, true};
}

// (x, y) is in the picture's pixels, from its centre.
static corner_t twist(ring_t *rings, int x, int y, fixed_t progress) {
    // Within a fifteenth of the true distance.
    int radius = int_max(int_abs(x), int_abs(y)) + int_min(int_abs(x), int_abs(y)) * 3 / 8;
    ring_t *ring = &rings[radius];
    if (!ring->known) {
        *ring = twist_ring(radius, progress);
    }
    return (corner_t){x * ring->cosine - y * ring->sine, x * ring->sine + y * ring->cosine,
                      ring->outside};
}

static int pack(int u, int v) {
    return (int)(((unsigned)v << 16) + u);
}

// `top` and `bottom` each point to a left corner, which the right one follows.
static void warp_cell(far_t to, far_t texture, const corner_t *top, const corner_t *bottom) {
    enum { CENTRE = TEXTURE / 2 << 8, SQUARED = CELL_SAMPLES * CELL_SAMPLES };
    int across_u = top[1].u - top[0].u;
    int across_v = top[1].v - top[0].v;
    loop_job_t job;
    job.to = to;
    job.from = texture;
    job.u = pack(top->u + CENTRE, top->v + CENTRE);
    job.u_step = pack(across_u / CELL_SAMPLES, across_v / CELL_SAMPLES);
    job.v = pack((bottom->u - top->u) / CELL_SAMPLES, (bottom->v - top->v) / CELL_SAMPLES);
    job.v_step = pack((bottom[1].u - bottom[0].u - across_u) / SQUARED,
                      (bottom[1].v - bottom[0].v - across_v) / SQUARED);
    loop_warp(&job);
}

static void draw_step(surface_t *canvas, int height, far_t texture, uint8_t color,
                      fixed_t progress) {
    ring_t rings[TEXTURE / 2] = {0};
    corner_t corners[2][COLUMNS + 1];
    for (int row = 0; row * CELL <= canvas->bounds.height; row++) {
        corner_t *bottom = corners[row % 2];
        const corner_t *top = corners[(row + 1) % 2];
        int y = row * CELL * PICTURE_HEIGHT / height - PICTURE_HEIGHT / 2;
        for (int column = 0; column <= COLUMNS; column++) {
            bottom[column] = twist(rings, column * CELL_SAMPLES - PICTURE_WIDTH / 2, y, progress);
        }
        for (int column = 0; row > 0 && column < COLUMNS; column++) {
            rect_t cell = {column * CELL, (row - 1) * CELL, CELL, CELL};
            if (top[column].outside && top[column + 1].outside && bottom[column].outside &&
                bottom[column + 1].outside) {
                draw_fill(canvas, cell, color);
            } else {
                warp_cell(canvas->pixels + cell.y * SCREEN_WIDTH + cell.x, texture, &top[column],
                          &bottom[column]);
            }
        }
    }
}

static void make_texture(const bitmap_t *texture, surface_t *canvas, const surface_t *screen,
                         uint8_t color) {
    int height = screen->bounds.height;
    draw_copy(canvas, 0, 0, screen, screen->bounds);
    far_fill(texture->pixels, color, TEXTURE * TEXTURE);
    loop_job_t job = {
        .to = texture->pixels + (TEXTURE - PICTURE_HEIGHT) / 2 * TEXTURE +
              (TEXTURE - PICTURE_WIDTH) / 2,
        .from = canvas->pixels,
        .to_pitch = TEXTURE,
        .from_pitch = SCREEN_WIDTH,
        .width = PICTURE_WIDTH,
        .height = PICTURE_HEIGHT,
        .u_step = SCREEN_WIDTH / PICTURE_WIDTH * FIXED_ONE,
        .v_step = height * FIXED_ONE / PICTURE_HEIGHT,
    };
    sprite_loop_opaque(&job);
}

bool vortex_run(surface_t *screen, uint8_t color, int frames) {
    int height = screen->bounds.height;
    bitmap_t texture;
    buffer_t buffer;
    if (screen->bounds.width != SCREEN_WIDTH || !bitmap_create(&texture, TEXTURE, TEXTURE)) {
        return false;
    }
    if (!buffer_open(&buffer, screen, (height + CELL - 1) / CELL * CELL)) {
        bitmap_destroy(&texture);
        return false;
    }
    buffer.surface.on_draw = NULL; // every step is presented whole
    int cadence = beam.cadence;
    video_wait_retrace();
    // The first step is given time for the texture too, so that it falls on the same frame always.
    video_set_cadence(2 * FRAMES_PER_STEP);
    make_texture(&texture, &buffer.surface, screen, color);

    int steps = int_max(frames / FRAMES_PER_STEP, 1);
    for (int step = 1; step <= steps; step++) {
        if (step < steps) {
            draw_step(&buffer.surface, height, texture.pixels, color, step * FIXED_ONE / steps);
        } else {
            draw_clear(&buffer.surface, color);
        }
        buffer_present_all(&buffer);
        video_set_cadence(FRAMES_PER_STEP);
    }
    video_wait_retrace();
    video_set_cadence(cadence);
    buffer_close(&buffer);
    bitmap_destroy(&texture);
    return true;
}
