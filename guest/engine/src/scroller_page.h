// One of the scroller's pages: what is dirty, and repainting it from the tiles.
#ifndef ENGINE_SCROLLER_PAGE_H
#define ENGINE_SCROLLER_PAGE_H

#include <engine/scroller.h>

// Sizes in video memory, where a byte is four pixels. A page's rows have one byte to pan into,
// and one more because the CRTC needs an even number.
enum { TILE_BYTES = SCROLLER_TILE / 4, TILE_SIZE = TILE_BYTES * SCROLLER_TILE };
enum { VIEW_BYTES = 81, PAGE_PITCH = 82 };

// Areas are in the world, in bytes across and rows down.
void page_mark(scroller_page_t *page, rect_t area);
// Marks what was not in the old view.
void page_set_view(scroller_page_t *page, rect_t view);
// Repaints dirty cells until no more than `allowed` are left.
void page_repair(scroller_page_t *page, const scroller_t *scroller, int allowed);

#endif
