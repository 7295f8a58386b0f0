// A* and greedy best-first search. Steps cost small whole numbers, so the open set is an array of
// lists, one for each priority, and taking the best costs no comparisons.
#include "search.h"

enum { STRAIGHT = 2, DIAGONAL = 3, PRIORITIES = 1024, WORK_WORDS = 0x8000 };

// A cell holds its cost and the direction of arrival. One comparison then rejects a wall, and a
// cell that was reached more cheaply.
enum { WALL = 0, UNSEEN = 0xFFFF, DIRECTION_BITS = 3, DIRECTION_MASK = 7 };

const point_t search_steps[8] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                 {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

// The cells come first in the block. The lists' entries follow, as pairs of words: a cell, and the
// next entry or 0. Both are known by their index in `words`.
typedef struct {
    uint16_t FAR *words;
    unsigned fresh, recycled;
    int best, count;
    bool greedy;
    point_t away; // from the goal, of the cell being expanded
    uint16_t heads[PRIORITIES];
} open_set_t;

// The cost of crossing open ground.
static int estimate(int dx, int dy) {
    dx = int_abs(dx);
    dy = int_abs(dy);
    return STRAIGHT * int_max(dx, dy) + (DIAGONAL - STRAIGHT) * int_min(dx, dy);
}

static void push(open_set_t *open, unsigned cell, int priority) {
    unsigned entry = open->recycled;
    if (entry) {
        open->recycled = open->words[entry + 1];
    } else if (open->fresh < WORK_WORDS) {
        entry = open->fresh;
        open->fresh += 2;
    } else {
        return;
    }
    uint16_t *head = &open->heads[(unsigned)priority % PRIORITIES];
    open->words[entry] = cell;
    open->words[entry + 1] = *head;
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
    *head = open->words[entry + 1];
    open->words[entry + 1] = open->recycled;
    open->recycled = entry;
    open->count--;
    return open->words[entry];
}

static unsigned index_of(const search_t *search, point_t cell) {
    return (cell.y + 1) * search->pitch + cell.x + 1;
}

static void load_walls(const search_t *search, uint16_t FAR *words, const mask_t *mask) {
    far_fill(search->cells, WALL, (mask->height + 2) * search->pitch * 2);
    far_t from = mask->pixels;
    for (int y = 0; y < mask->height; y++) {
        uint16_t FAR *to = words + index_of(search, (point_t){0, y});
        for (far_t end = from + mask->width; from < end; from++) {
            *to++ = far_read8(from) ? UNSEEN : WALL;
        }
    }
}

// Records a cheaper way to a cell. `value` is its cost and direction.
static void improve(open_set_t *open, unsigned cell, unsigned value) {
    if (!open->greedy || open->words[cell] == UNSEEN) {
        const point_t *step = &search_steps[value & DIRECTION_MASK];
        int left = estimate(open->away.x + step->x, open->away.y + step->y);
        open->words[cell] = value;
        push(open, cell, open->greedy ? left : left + (int)(value >> DIRECTION_BITS));
    }
}

// `limit` is the new cost with all the direction bits set. False for a wall.
static inline bool try_step(open_set_t *open, const uint16_t FAR *words, unsigned cell,
                            unsigned limit, unsigned direction) {
    unsigned value = words[cell];
    if (limit < value) {
        improve(open, cell, limit - DIRECTION_MASK + direction);
    }
    return value != WALL;
}

// Written out, since this is where the time goes.
static void expand(open_set_t *open, unsigned cell, unsigned pitch) {
    const uint16_t FAR *words = open->words;
    unsigned limit = (words[cell] | DIRECTION_MASK) + (STRAIGHT << DIRECTION_BITS);
    bool east = try_step(open, words, cell + 1, limit, 0);
    bool west = try_step(open, words, cell - 1, limit, 4);
    bool south = try_step(open, words, cell + pitch, limit, 2);
    bool north = try_step(open, words, cell - pitch, limit, 6);
    limit += (DIAGONAL - STRAIGHT) << DIRECTION_BITS;
    if (south && east) {
        try_step(open, words, cell + pitch + 1, limit, 1);
    }
    if (south && west) {
        try_step(open, words, cell + pitch - 1, limit, 3);
    }
    if (north && west) {
        try_step(open, words, cell - pitch - 1, limit, 5);
    }
    if (north && east) {
        try_step(open, words, cell - pitch + 1, limit, 7);
    }
}

bool search_run(search_t *search, const mask_t *mask, point_t start, point_t goal,
                path_method_t method) {
    const unsigned pitch = search->pitch = mask->width + 2;
    unsigned cells = ((mask->height + 2) * pitch + 1) & ~1U;
    bool too_large =
        cells > WORK_WORDS * 3 / 4 || estimate(mask->width, mask->height) >= PRIORITIES;
    search->cells = too_large ? 0 : far_alloc(WORK_WORDS * 2);
    if (!search->cells) {
        return false;
    }
    uint16_t FAR *words = far_window(search->cells);
    load_walls(search, words, mask);

    bool greedy = method == PATH_GREEDY;
    open_set_t open = {.words = words, .fresh = cells, .best = INT32_MAX, .greedy = greedy};
    int nearest = INT32_MAX;
    // The start costs 1, to tell it from a wall.
    words[index_of(search, start)] = 1 << DIRECTION_BITS;
    push(&open, index_of(search, start), !greedy + estimate(start.x - goal.x, start.y - goal.y));
    while (open.count > 0 && nearest > 0) {
        unsigned cell = pop(&open);
        point_t at = {cell % pitch - 1, cell / pitch - 1};
        open.away = (point_t){at.x - goal.x, at.y - goal.y};
        int left = estimate(open.away.x, open.away.y);
        // A cell that was later reached more cheaply has been dealt with already.
        if (greedy || (words[cell] >> DIRECTION_BITS) + left == open.best) {
            if (left < nearest) {
                nearest = left;
                search->end = at;
            }
            expand(&open, cell, pitch);
        }
    }
    return true;
}

int search_arrival(const search_t *search, point_t cell) {
    return far_read16(search->cells + 2 * index_of(search, cell)) & DIRECTION_MASK;
}
