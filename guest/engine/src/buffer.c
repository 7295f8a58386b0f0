// The double buffer. A copy is free of tearing if it stays wholly ahead of the beam, or wholly
// behind it; the clock tells where the beam is.
#include "beam.h"

#include <engine/buffer.h>
#include <engine/clock.h>
#include <engine/draw.h>
#include <engine/fixed.h>

// Starting a copy takes about as long as this many short rows.
enum { SETUP_ROWS = 8, BAND_ROWS = 8, TRIAL_ROWS = 32 };

static int size_of(const rect_t *rect) {
    return rect->width * rect->height;
}

// How many more pixels it would take to copy the two as one.
static int merging_cost(const rect_t *a, const rect_t *b) {
    rect_t both = *a;
    rect_cover(&both, b);
    return size_of(&both) - size_of(a) - size_of(b);
}

static rect_t *cheapest_to_merge(buffer_t *buffer, const rect_t *area) {
    rect_t *best = buffer->changes;
    for (int i = 1; i < buffer->change_count; i++) {
        if (merging_cost(&buffer->changes[i], area) < merging_cost(best, area)) {
            best = &buffer->changes[i];
        }
    }
    return best;
}

static void note_change(surface_t *surface, const rect_t *area) {
    buffer_t *buffer = (buffer_t *)surface;
    int right = area->x + area->width;
    int bottom = area->y + area->height;
    rect_t *end = buffer->changes + buffer->change_count;
    for (rect_t *change = buffer->changes; change < end; change++) {
        bool touches = change->x <= right && area->x <= change->x + change->width &&
                       change->y <= bottom && area->y <= change->y + change->height;
        if (touches && merging_cost(change, area) <= 0) {
            rect_cover(change, area);
            return;
        }
    }
    if (buffer->change_count < BUFFER_MAX_CHANGES) {
        buffer->changes[buffer->change_count++] = *area;
    } else {
        rect_cover(cheapest_to_merge(buffer, area), area);
    }
}

static void change_all(buffer_t *buffer) {
    buffer->changes[0] = buffer->surface.bounds;
    buffer->change_count = 1;
}

static void copy_out(buffer_t *buffer, rect_t part) {
    draw_copy(buffer->screen, part.x, part.y + buffer->line, &buffer->surface, part);
}

// In 1/256 ticks.
static uint32_t time_copy(buffer_t *buffer, rect_t part) {
    uint32_t flags = interrupts_off();
    uint32_t start = clock_now();
    copy_out(buffer, part);
    uint32_t ticks = clock_now() - start;
    interrupts_restore(flags);
    return ticks << 8;
}

// Copies the screen's own pixels back to it, so nothing shows.
static void measure(buffer_t *buffer) {
    int width = buffer->surface.bounds.width;
    int rows = int_min(buffer->surface.bounds.height, buffer->screen->bounds.height);
    rect_t trial = {0, 0, width, int_min(rows, TRIAL_ROWS)};
    draw_copy(&buffer->surface, 0, 0, buffer->screen, trial);
    buffer->row_cost = time_copy(buffer, (rect_t){1, 0, 4, trial.height}) / trial.height;
    buffer->pixel_cost = time_copy(buffer, trial) / size_of(&trial) + 1;
    draw_fill(&buffer->surface, trial, 0);
}

bool buffer_open(buffer_t *buffer, surface_t *screen, int height) {
    bitmap_t pixels;
    if (height < 1 || !bitmap_create(&pixels, screen->bounds.width, height)) {
        return false;
    }
    buffer->surface = surface_of_bitmap(&pixels);
    buffer->screen = screen;
    buffer->line = 0;
    measure(buffer);
    buffer->surface.on_draw = note_change;
    buffer_place(buffer, 0, 0, height);
    return true;
}

void buffer_close(buffer_t *buffer) {
    far_free(buffer->surface.pixels);
    buffer->surface = (surface_t){0};
}

void buffer_place(buffer_t *buffer, int line, int first_row, int rows) {
    buffer->line = line - first_row;
    buffer->shown = buffer->screen->bounds;
    buffer->shown.y = -buffer->line;
    rect_clip(&buffer->shown, &(rect_t){0, first_row, buffer->shown.width, rows});
    change_all(buffer);
}

// Drops what is not shown, and sorts the rest from the top down.
static void sort_changes(buffer_t *buffer) {
    int kept = 0;
    for (int i = 0; i < buffer->change_count; i++) {
        rect_t change = buffer->changes[i];
        if (rect_clip(&change, &buffer->shown)) {
            int place = kept++;
            for (; place > 0 && buffer->changes[place - 1].y > change.y; place--) {
                buffer->changes[place] = buffer->changes[place - 1];
            }
            buffer->changes[place] = change;
        }
    }
    buffer->change_count = kept;
}

// The latest start, in ticks after the retrace begins, at which the copy stays ahead of the beam.
static int32_t latest_start(const buffer_t *buffer) {
    int32_t latest = INT32_MAX;
    uint32_t cost = 0;
    for (int i = 0; i < buffer->change_count; i++) {
        const rect_t *change = &buffer->changes[i];
        int top = change->y + buffer->line;
        uint32_t row = buffer->row_cost + change->width * buffer->pixel_cost;
        uint32_t start = cost + SETUP_ROWS * buffer->row_cost;
        cost = start + change->height * row;
        // An unchained screen is copied plane by plane, so its first row is finished late.
        uint32_t first_row_done = buffer->screen->planar ? cost : start + row;
        latest = int_min(latest, beam_ticks_to_row(top) - (first_row_done >> 8));
        latest = int_min(latest, beam_ticks_to_row(top + change->height - 1) - (cost >> 8));
    }
    return latest;
}

static void follow_beam(buffer_t *buffer) {
    uint32_t retrace = beam.retrace_time;
    rect_t band = {0, buffer->shown.y, buffer->shown.width, BAND_ROWS};
    for (; band.y < buffer->shown.y + buffer->shown.height; band.y += BAND_ROWS) {
        for (int i = 0; i < buffer->change_count && buffer->changes[i].y < band.y + BAND_ROWS;
             i++) {
            rect_t part = buffer->changes[i];
            if (rect_clip(&part, &band)) {
                clock_wait_until(retrace + beam_ticks_to_row(part.y + part.height + buffer->line));
                copy_out(buffer, part);
            }
        }
    }
}

static void present(buffer_t *buffer, bool may_lead) {
    sort_changes(buffer);
    int32_t latest = latest_start(buffer);
    video_wait_retrace();
    if (may_lead && (int32_t)(clock_now() - beam.retrace_time) < latest) {
        for (int i = 0; i < buffer->change_count; i++) {
            copy_out(buffer, buffer->changes[i]);
        }
    } else {
        follow_beam(buffer);
    }
    buffer->change_count = 0;
}

void buffer_present(buffer_t *buffer) {
    present(buffer, true);
}

void buffer_present_all(buffer_t *buffer) {
    change_all(buffer);
    present(buffer, false);
}
