// Page flipping in the unchained modes.
#ifndef ENGINE_PAGES_H
#define ENGINE_PAGES_H

#include <engine/surface.h>

enum { PAGES_MAX = 3 };

typedef struct {
    int count;         // 2 or 3; 1 only pans
    int width, height; // of a page, if larger than its part of the screen
    int panel_height;  // rows of a fixed panel below the pages
} pages_setup_t;

typedef struct {
    surface_t page[PAGES_MAX];
    surface_t panel;
    int count;
    int back; // the page to draw on: use it to index what you keep for each page
    uint32_t flip_time;
} pages_t;

// False if they do not fit in video memory, or the mode is 13h. The pages are spread evenly, so
// those of mode Z are at 0 and 8000h. The first is shown, and drawing starts on the second.
bool pages_open(pages_t *pages, pages_setup_t setup);

static inline surface_t *pages_back(pages_t *pages) {
    return &pages->page[pages->back];
}

// Shows the back page, with its pixel (x, y) at the top left, and moves on to the next. With two
// pages this waits for the retrace. With three it waits only for the flip before, unless the
// palette or x % 4 has changed.
void pages_flip(pages_t *pages, int x, int y);

#endif
