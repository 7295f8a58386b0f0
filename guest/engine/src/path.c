// Turns a search's chain of cells into a few straight legs, and walks them.
#include "search.h"

#include <engine/memory.h>

static bool cell_allows(const walkmap_t *map, int column, int row) {
    const mask_t *mask = map->mask;
    return rect_contains(&(rect_t){0, 0, mask->width, mask->height}, column, row) &&
           far_read8(mask->pixels + row * mask->width + column);
}

static point_t cell_at(const walkmap_t *map, point_t pixel) {
    return (point_t){int_floor_div(pixel.x, map->cell_width),
                     int_floor_div(pixel.y, map->cell_height)};
}

static point_t centre_of(const walkmap_t *map, point_t cell) {
    return (point_t){cell.x * map->cell_width + map->cell_width / 2,
                     cell.y * map->cell_height + map->cell_height / 2};
}

static bool same(point_t a, point_t b) {
    return a.x == b.x && a.y == b.y;
}

bool walkmap_allows(const walkmap_t *map, int x, int y) {
    point_t cell = cell_at(map, (point_t){x, y});
    return cell_allows(map, cell.x, cell.y);
}

// In half pixels, from a pixel's centre to the edge of its cell in the direction of `step`.
static int distance_to_edge(int pixel, int size, int step) {
    return step > 0 ? 2 * (size - pixel % size) - 1 : 2 * (pixel % size) + 1;
}

// Visits every cell that the line between the two pixels' centres enters.
static bool in_sight(const walkmap_t *map, point_t from, point_t to) {
    point_t cell = cell_at(map, from);
    point_t last = cell_at(map, to);
    point_t step = {to.x > from.x ? 1 : -1, to.y > from.y ? 1 : -1};
    int width = int_abs(to.x - from.x);
    int height = int_abs(to.y - from.y);
    // Negative if the line meets the next column before the next row.
    int lead = distance_to_edge(from.x, map->cell_width, step.x) * height -
               distance_to_edge(from.y, map->cell_height, step.y) * width;
    while (!same(cell, last)) {
        if (lead == 0 && !cell_allows(map, cell.x, cell.y + step.y)) {
            return false; // exactly through a corner: both sides must be open
        }
        if (lead <= 0) {
            cell.x += step.x;
            lead += 2 * map->cell_width * height;
        } else {
            cell.y += step.y;
            lead -= 2 * map->cell_height * width;
        }
        if (!cell_allows(map, cell.x, cell.y)) {
            return false;
        }
    }
    return true;
}

// The path is built from its end. A full one loses its last point.
typedef struct {
    path_t *path;
    const walkmap_t *map;
    point_t previous; // the last point offered
    bool cut_short;
} tracer_t;

// Keeps the previous point only if this one cannot be seen from the path so far.
static void offer(tracer_t *tracer, point_t point) {
    path_t *path = tracer->path;
    if (!same(tracer->previous, path->points[0]) &&
        !in_sight(tracer->map, point, path->points[0])) {
        tracer->cut_short |= path->count == PATH_MAX_POINTS;
        path->count = int_min(path->count + 1, PATH_MAX_POINTS);
        memmove(path->points + 1, path->points, (path->count - 1) * sizeof(point_t));
        path->points[0] = tracer->previous;
    }
    tracer->previous = point;
}

path_result_t path_find(path_t *path, const walkmap_t *map, point_t from, point_t to,
                        path_method_t method) {
    const mask_t *mask = map->mask;
    path->count = path->next = 0;
    point_t start = cell_at(map, from);
    if (!rect_contains(&(rect_t){0, 0, mask->width, mask->height}, start.x, start.y)) {
        return PATH_NO_START;
    }
    point_t wanted = cell_at(map, to);
    point_t goal = {int_clamp(wanted.x, 0, mask->width - 1),
                    int_clamp(wanted.y, 0, mask->height - 1)};
    search_t search;
    if (!search_run(&search, mask, start, goal, method)) {
        return PATH_NO_MEMORY;
    }

    bool reached = same(search.end, wanted);
    tracer_t tracer = {path, map, centre_of(map, search.end), false};
    path->points[path->count++] = reached ? to : tracer.previous;
    point_t cell = search.end;
    while (!same(cell, start)) {
        int direction = search_arrival(&search, cell);
        do {
            cell.x -= search_steps[direction].x;
            cell.y -= search_steps[direction].y;
        } while (!same(cell, start) && search_arrival(&search, cell) == direction);
        offer(&tracer, centre_of(map, cell));
    }
    offer(&tracer, from);
    far_free(search.cells);
    return reached && !tracer.cut_short ? PATH_FOUND : PATH_PARTIAL;
}

bool path_follow(path_t *path, fixed_t *x, fixed_t *y, fixed_t speed) {
    for (; path->next < path->count; path->next++) {
        point_t target = path->points[path->next];
        fixed_t dx = target.x * FIXED_ONE + FIXED_ONE / 2 - *x;
        fixed_t dy = target.y * FIXED_ONE + FIXED_ONE / 2 - *y;
        // In sixteenths of a pixel, whose squares fit for legs of up to 2,000 pixels.
        fixed_t distance = int_sqrt((dx >> 12) * (dx >> 12) + (dy >> 12) * (dy >> 12)) << 12;
        if (distance > speed) {
            *x += (int64_t)dx * speed / distance;
            *y += (int64_t)dy * speed / distance;
            return true;
        }
        *x += dx;
        *y += dy;
        speed -= distance;
    }
    return false;
}
