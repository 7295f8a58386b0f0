// Save-under: a stack of the pixels that sprites have covered. Keep one for each page.
#ifndef ENGINE_UNDER_H
#define ENGINE_UNDER_H

#include <engine/sprite.h>

typedef struct {
    far_t store;
    uint32_t size, used;
} under_t;

// Each saved area takes width * height + UNDER_OVERHEAD bytes.
enum { UNDER_OVERHEAD = sizeof(rect_t) };

bool under_open(under_t *under, uint32_t size);
void under_close(under_t *under);

// False if the stack is full.
bool under_save(under_t *under, const surface_t *surface, rect_t area);
// Saves, then draws. If the stack is full it draws nothing, and returns false.
bool under_draw(under_t *under, surface_t *surface, const sprite_t *sprite, int x, int y,
                unsigned flags);
// Puts everything back, latest first, whatever the clip rectangle is now, and empties the stack.
void under_restore(under_t *under, surface_t *surface);

#endif
