// A* and greedy best-first search. Steps cost small whole numbers, so the open set is an array of
// lists, one for each priority, and taking the best costs no comparisons.
#include "search.h"

#include <engine/memory.h>

enum { STRAIGHT = 2, DIAGONAL = 3, PRIORITIES = 1024, WORK_SIZE = 0x10000 };

// A cell holds its cost and the direction of arrival. One comparison then rejects a wall, and a
// cell that was reached more cheaply.
enum { WALL = 0, UNSEEN = 0xFFFF, DIRECTION_BITS = 3, DIRECTION_MASK = 7 };

const point_t search_steps[8] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                 {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

// The lists' entries follow the cells in the same block. Each is a cell's offset in the low word,
// and the offset of the next entry, or 0, in the high word.
typedef struct {
    far_t block;
    unsigned fresh, recycled;
    int best, count;
    uint16_t heads[PRIORITIES];
} open_set_t;

static void push(open_set_t *open, unsigned cell, int priority) {
    unsigned entry = open->recycled;
    if (entry) {
        open->recycled = far_read16(open->block + entry + 2);
    } else if (open->fresh < WORK_SIZE) {
        entry = open->fresh;
        open->fresh += 4;
    } else {
        return;
    }
    uint16_t *head = &open->heads[(unsigned)priority % PRIORITIES];
    far_write32(open->block + entry, (uint32_t)*head << 16 | cell);
    *head = entry;
    open->best = int_min(open->best, priority);
    open->count++;
}

static unsigned pop(open_set_t *open) {
    while (!open->heads[(unsigned)open->best % PRIORITIES]) {
        open->best++;
    }
    uint16_t *head = &open->heads[(unsigned)open->best % PRIORITIES];
    unsigned entry = *head;
    uint32_t contents = far_read32(open->block + entry);
    *head = contents >> 16;
    far_write16(open->block + entry + 2, open->recycled);
    open->recycled = entry;
    open->count--;
    return contents & 0xFFFF;
}

// The cost of crossing open ground.
static int estimate(int dx, int dy) {
    dx = int_abs(dx);
    dy = int_abs(dy);
    return STRAIGHT * int_max(dx, dy) + (DIAGONAL - STRAIGHT) * int_min(dx, dy);
}

static unsigned offset_of(const search_t *search, point_t cell) {
    return (cell.y + 1) * search->pitch + (cell.x + 1) * 2;
}

static void load_walls(const search_t *search, const mask_t *mask) {
    far_fill(search->cells, WALL, (mask->height + 2) * search->pitch);
    far_t from = mask->pixels;
    for (int y = 0; y < mask->height; y++) {
        far_t to = search->cells + offset_of(search, (point_t){0, y});
        for (far_t end = from + mask->width; from < end; from++, to += 2) {
            if (far_read8(from)) {
                far_write16(to, UNSEEN);
            }
        }
    }
}

// `away` is the cell's position from the goal.
static void expand(const search_t *search, open_set_t *open, unsigned cell, point_t away,
                   bool greedy) {
    far_t at = search->cells + cell;
    int cost = far_read16(at) >> DIRECTION_BITS;
    unsigned around[9];
    around[0] = around[8] = far_read16(at + 2);
    around[2] = far_read16(at + search->pitch);
    around[4] = far_read16(at - 2);
    around[6] = far_read16(at - search->pitch);
    for (int direction = 0; direction < 8; direction++) {
        point_t step = search_steps[direction];
        unsigned next = cell + step.y * search->pitch + step.x * 2;
        int next_cost = cost + STRAIGHT;
        if (direction & 1) {
            bool passable = around[direction - 1] != WALL && around[direction + 1] != WALL;
            around[direction] = passable ? far_read16(search->cells + next) : WALL;
            next_cost = cost + DIAGONAL;
        }
        unsigned cheaper_below = next_cost << DIRECTION_BITS | DIRECTION_MASK;
        if (cheaper_below < around[direction] && (!greedy || around[direction] == UNSEEN)) {
            far_write16(search->cells + next, next_cost << DIRECTION_BITS | direction);
            push(open, next, (greedy ? 0 : next_cost) + estimate(away.x + step.x, away.y + step.y));
        }
    }
}

bool search_run(search_t *search, const mask_t *mask, point_t start, point_t goal,
                path_method_t method) {
    search->pitch = (mask->width + 2) * 2;
    unsigned size = ((mask->height + 2) * search->pitch + 3) & ~3U;
    if (size > WORK_SIZE * 3 / 4 || estimate(mask->width, mask->height) >= PRIORITIES ||
        !(search->cells = far_alloc(WORK_SIZE))) {
        return false;
    }
    load_walls(search, mask);

    bool greedy = method == PATH_GREEDY;
    open_set_t open = {.block = search->cells, .fresh = size, .best = INT32_MAX};
    int nearest = INT32_MAX;
    // The start costs 1, to tell it from a wall.
    far_write16(search->cells + offset_of(search, start), 1 << DIRECTION_BITS);
    push(&open, offset_of(search, start), !greedy + estimate(start.x - goal.x, start.y - goal.y));
    while (open.count > 0 && nearest > 0) {
        unsigned cell = pop(&open);
        point_t at = {cell % search->pitch / 2 - 1, cell / search->pitch - 1};
        point_t away = {at.x - goal.x, at.y - goal.y};
        int left = estimate(away.x, away.y);
        // A cell that was later reached more cheaply has been dealt with already.
        if (greedy || (far_read16(search->cells + cell) >> DIRECTION_BITS) + left == open.best) {
            if (left < nearest) {
                nearest = left;
                search->end = at;
            }
            expand(search, &open, cell, away, greedy);
        }
    }
    return true;
}

int search_arrival(const search_t *search, point_t cell) {
    return far_read16(search->cells + offset_of(search, cell)) & DIRECTION_MASK;
}
