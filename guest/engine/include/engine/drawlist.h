// Sprites in depth order. Greater depths are drawn later, and so in front; equal depths keep the
// order in which they were added.
#ifndef ENGINE_DRAWLIST_H
#define ENGINE_DRAWLIST_H

#include <engine/under.h>

typedef struct {
    placed_t placed;
    int depth;
} drawlist_entry_t;

// Start it as (drawlist_t){entries, COUNT_OF(entries), 0}.
typedef struct {
    drawlist_entry_t *entries;
    int capacity, count;
} drawlist_t;

// False if the list is full.
bool drawlist_add(drawlist_t *list, placed_t placed, int depth);
// Draws and empties the list, saving to `under` unless that is NULL. False if `under` filled up.
bool drawlist_draw(drawlist_t *list, surface_t *surface, under_t *under);

#endif
