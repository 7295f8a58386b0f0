// Path finding over a walkable map, in eight directions and never across a wall's corner.
#ifndef ENGINE_PATH_H
#define ENGINE_PATH_H

#include <engine/assets.h>
#include <engine/fixed.h>
#include <engine/rect.h>

typedef struct {
    const mask_t *mask;          // not 0 where one can walk; at most 160x100 cells or the like
    int cell_width, cell_height; // in pixels
} walkmap_t;

typedef enum {
    PATH_A_STAR, // the shortest way
    PATH_GREEDY, // best-first: often found sooner, sometimes longer
} path_method_t;

typedef enum {
    PATH_FOUND,
    PATH_PARTIAL,   // the goal is blocked, cut off or too many turns away: this gets nearer
    PATH_NO_START,  // `from` is off the map
    PATH_NO_MEMORY, // the search takes 64 KiB of far memory while it runs
} path_result_t;

enum { PATH_MAX_POINTS = 32 };

// Straight legs between points, in pixels.
typedef struct {
    point_t points[PATH_MAX_POINTS];
    int count, next;
} path_t;

bool walkmap_allows(const walkmap_t *map, int x, int y);
path_result_t path_find(path_t *path, const walkmap_t *map, point_t from, point_t to,
                        path_method_t method);
// Moves (x, y) along the path by `speed` pixels. False once there is no way left to go.
bool path_follow(path_t *path, fixed_t *x, fixed_t *y, fixed_t speed);

#endif
