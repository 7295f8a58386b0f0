// Retained drawing. Every part is on two lists: its object's, and one of all parts by depth.
#include <engine/draw.h>
#include <engine/map.h>
#include <engine/memory.h>
#include <engine/stage.h>

// Values of `ready` besides the number of a square.
enum { NOT_DUE = -2, AT_ONCE = -1 };

static int square_number(int column, int row) {
    return row * STAGE_MAX_COLUMNS + column;
}

static rect_t map_area(const stage_t *stage) {
    return (rect_t){0, 0, stage->map->width * stage->tiles->width,
                    stage->map->height * stage->tiles->height};
}

// The squares under a box, as a rectangle of columns and rows; empty if there are none.
static rect_t squares_under(const stage_t *stage, rect_t box) {
    rect_t all = map_area(stage);
    if (!rect_clip(&box, &all)) {
        return (rect_t){0};
    }
    int left = box.x / stage->tiles->width;
    int top = box.y / stage->tiles->height;
    return (rect_t){left, top, (box.x + box.width - 1) / stage->tiles->width + 1 - left,
                    (box.y + box.height - 1) / stage->tiles->height + 1 - top};
}

static void mark(stage_t *stage, const rect_t *squares) {
    for (int row = squares->y; row < squares->y + squares->height; row++) {
        for (unsigned column = squares->x; (int)column < squares->x + squares->width; column++) {
            stage->dirty[row][column / 32] |= 1U << column % 32;
        }
    }
    stage->changed = true;
}

bool stage_open(stage_t *stage, surface_t *surface, const tileset_t *tiles, const map_t *map,
                stage_part_t *parts, int capacity) {
    if (map->width > STAGE_MAX_COLUMNS || map->height > STAGE_MAX_ROWS) {
        return false;
    }
    memset(stage, 0, sizeof *stage);
    stage->surface = surface;
    stage->tiles = tiles;
    stage->map = map;
    for (int i = 0; i < capacity; i++) {
        parts[i].sibling = stage->unused;
        stage->unused = &parts[i];
    }
    mark(stage, &(rect_t){0, 0, map->width, map->height});
    return true;
}

void stage_set_square(stage_t *stage, int column, int row, uint8_t tile) {
    if (map_get(stage->map, column, row) != tile) {
        map_set(stage->map, column, row, tile);
        mark(stage, &(rect_t){int_wrap(column, stage->map->width),
                              int_wrap(row, stage->map->height), 1, 1});
    }
}

// A part that has changed since the last update is not on the screen.
static void erase(stage_t *stage, const stage_part_t *part) {
    if (!part->changed) {
        mark(stage, &part->squares);
    }
}

// Removes the part at `link`, and those after it in its object.
static void remove_parts(stage_t *stage, stage_part_t **link) {
    while (*link) {
        stage_part_t *part = *link;
        erase(stage, part);
        stage_part_t **below = &stage->lowest;
        while (*below != part) {
            below = &(*below)->above;
        }
        *below = part->above;
        *link = part->sibling;
        part->sibling = stage->unused;
        stage->unused = part;
    }
}

// NULL if there are none left.
static stage_part_t *add_part(stage_t *stage, int id, int depth) {
    stage_part_t *part = stage->unused;
    if (part) {
        stage->unused = part->sibling;
        stage_part_t **below = &stage->lowest;
        while (*below &&
               ((*below)->depth < depth || ((*below)->depth == depth && (*below)->id <= id))) {
            below = &(*below)->above;
        }
        *part = (stage_part_t){.depth = depth, .id = id, .changed = true, .above = *below};
        *below = part;
    }
    return part;
}

static void change_part(stage_t *stage, stage_part_t *part, const placed_t *placed) {
    const placed_t *old = &part->placed;
    if (old->x != placed->x || old->y != placed->y || old->sprite != placed->sprite ||
        old->flags != placed->flags) {
        erase(stage, part);
        part->placed = *placed;
        part->box = sprite_box(placed->sprite, placed->x, placed->y, placed->flags);
        part->squares = squares_under(stage, part->box);
        part->changed = stage->changed = true;
    }
}

bool stage_set_group(stage_t *stage, int id, int depth, const placed_t *sprites, int count) {
    if (id < 0 || id >= STAGE_MAX_IDS) {
        return false;
    }
    stage_part_t **link = &stage->objects[id];
    if (*link && (*link)->depth != depth) {
        remove_parts(stage, link);
    }
    for (int i = 0; i < count; i++) {
        if (!*link && !(*link = add_part(stage, id, depth))) {
            return false;
        }
        change_part(stage, *link, &sprites[i]);
        link = &(*link)->sibling;
    }
    remove_parts(stage, link);
    return true;
}

bool stage_set(stage_t *stage, int id, int depth, placed_t sprite) {
    return stage_set_group(stage, id, depth, &sprite, 1);
}

static int last_dirty_square(const stage_t *stage, const stage_part_t *part) {
    const rect_t *squares = &part->squares;
    for (int row = squares->y + squares->height - 1; row >= squares->y; row--) {
        for (int column = squares->x + squares->width - 1; column >= squares->x; column--) {
            if (stage->dirty[row][column >> 5] & 1U << (column & 31)) {
                return square_number(column, row);
            }
        }
    }
    return part->changed ? AT_ONCE : NOT_DUE;
}

// The parts that must be drawn, by the square that they wait for and then by depth.
static stage_part_t *schedule(stage_t *stage) {
    stage_part_t *first = NULL;
    for (stage_part_t *part = stage->lowest; part; part = part->above) {
        part->ready = last_dirty_square(stage, part);
        part->changed = false;
        if (part->ready != NOT_DUE) {
            stage_part_t **link = &first;
            while (*link && (*link)->ready <= part->ready) {
                link = &(*link)->next_ready;
            }
            part->next_ready = *link;
            *link = part;
        }
    }
    return first;
}

static void draw_part(surface_t *surface, const stage_part_t *part) {
    sprite_draw(surface, part->placed.sprite, part->placed.x, part->placed.y, part->placed.flags);
}

// Draws the parts that wait for `square`, and returns the rest. What lies in front of one is drawn
// again inside its box, which keeps the depth order without touching any third part.
static const stage_part_t *draw_due(surface_t *surface, const stage_part_t *part, int square) {
    for (; part && part->ready == square; part = part->next_ready) {
        rect_t clip = surface->clip;
        draw_part(surface, part);
        rect_clip(&surface->clip, &part->box);
        for (const stage_part_t *front = part->above; front; front = front->above) {
            if (rect_overlap(&front->box, &part->box)) {
                draw_part(surface, front);
            }
        }
        surface->clip = clip;
    }
    return part;
}

static void repair(stage_t *stage, surface_t *surface, const stage_part_t *due) {
    const tileset_t *tiles = stage->tiles;
    due = draw_due(surface, due, AT_ONCE);
    for (int row = 0; row < stage->map->height; row++) {
        for (int word = 0; word < STAGE_MAX_COLUMNS / 32; word++) {
            for (uint32_t *bits = &stage->dirty[row][word]; *bits; *bits &= *bits - 1) {
                int column = word * 32 + __builtin_ctz(*bits);
                tile_put(surface, column * tiles->width, row * tiles->height, tiles,
                         far_read8(stage->map->cells + row * stage->map->width + column));
                due = draw_due(surface, due, square_number(column, row));
            }
        }
    }
    stage->changed = false;
}

static void update(stage_t *stage, bool naive) {
    surface_t *surface = stage->surface;
    rect_t clip = surface->clip;
    rect_t all = map_area(stage);
    rect_clip(&surface->clip, &all);
    repair(stage, surface, naive ? NULL : schedule(stage));
    for (stage_part_t *part = stage->lowest; naive && part; part = part->above) {
        draw_part(surface, part);
        part->changed = false;
    }
    surface->clip = clip;
}

void stage_update(stage_t *stage) {
    if (stage->changed) {
        update(stage, false);
    }
}

void stage_update_naive(stage_t *stage) {
    for (const stage_part_t *part = stage->lowest; part; part = part->above) {
        erase(stage, part);
    }
    update(stage, true);
}
