// The grid search under path_find().
#ifndef ENGINE_SEARCH_H
#define ENGINE_SEARCH_H

#include <engine/path.h>

// Eight directions, clockwise from east; the odd ones are diagonal.
extern const point_t search_steps[8];

typedef struct {
    far_t cells; // a word each, with a border of walls
    int pitch;   // in cells
    point_t end; // the goal, or the nearest cell that was reached
} search_t;

// All in cells. False if there is no room; otherwise free `cells` afterwards.
bool search_run(search_t *search, const mask_t *mask, point_t start, point_t goal,
                path_method_t method);
// The direction of the step that arrived at a cell which the search reached.
int search_arrival(const search_t *search, point_t cell);

#endif
