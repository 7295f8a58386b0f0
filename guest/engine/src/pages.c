// Page flipping.
#include "beam.h"

#include <engine/clock.h>
#include <engine/fixed.h>
#include <engine/pages.h>

// The CRTC's offset register reaches no further.
enum { WIDEST_PAGE = 255 * 8 };

bool pages_open(pages_t *pages, pages_setup_t setup) {
    int rows = beam.screen.bounds.height - setup.panel_height;
    int width = (int_max(setup.width, SCREEN_WIDTH) + 7) / 8 * 8;
    int height = int_max(setup.height, rows);
    if (!beam.screen.planar || setup.count < 1 || setup.count > PAGES_MAX ||
        setup.panel_height < 0 || rows < 1 || width > WIDEST_PAGE || height > VGA_PLANE_SIZE) {
        return false;
    }
    int first = width / 4 * setup.panel_height;
    int size = width / 4 * height;
    int stride = (VGA_PLANE_SIZE - first) / setup.count & ~1;
    if (size > stride || first + stride * (setup.count - 1) + size > VGA_LATCH_STORE) {
        return false;
    }

    *pages = (pages_t){.count = setup.count, .back = 1 % setup.count};
    for (int i = 0; i < setup.count; i++) {
        pages->page[i] = surface_of_planes(first + i * stride, width, height);
    }
    pages->panel = surface_of_planes(0, SCREEN_WIDTH, setup.panel_height);
    pages->panel.pitch = width / 4;
    video_split(setup.panel_height);
    video_show(&pages->page[0], 0, 0);
    video_wait_retrace();
    return true;
}

// A flip has happened once a retrace is seen, or a whole frame has gone by.
static void wait_for_last_flip(const pages_t *pages) {
    bool happened = (int32_t)(beam.retrace_time - pages->flip_time) > 0;
    while (!happened) {
        happened = beam_in_retrace() || clock_now() - pages->flip_time > video_frame_ticks();
    }
}

void pages_flip(pages_t *pages, int x, int y) {
    if (pages->count == PAGES_MAX) {
        wait_for_last_flip(pages);
    }
    video_show(pages_back(pages), x, y);
    pages->flip_time = clock_now();
    pages->back = (pages->back + 1) % pages->count;
    if (pages->count < PAGES_MAX || beam.pan != beam.shown_pan || beam.send_palette ||
        beam.cadence > 1) {
        video_wait_retrace();
    }
}
