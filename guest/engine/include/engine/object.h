// A pool of game objects, each with an action function.
#ifndef ENGINE_OBJECT_H
#define ENGINE_OBJECT_H

#include <engine/anim.h>
#include <engine/drawlist.h>

typedef struct object object_t;
typedef void object_action_t(object_t *object);

struct object {
    object_action_t *action; // called once a tick, before the object moves; may be NULL
    const sheet_t *sheet;    // shared; NULL is invisible
    anim_t anim;             // if it has a list, it sets the frame
    int frame;
    unsigned flags; // SPRITE_*
    int depth;
    fixed_t x, y, dx, dy;
    unsigned kind; // one bit of the game's choosing, for pool_hit() and pool_next()
    int age;       // ticks so far
    int data[3];   // the game's own
    uint8_t state; // the pool's own
};

// Start it as (pool_t){objects, COUNT_OF(objects), false}, with the array zeroed.
typedef struct {
    object_t *objects;
    int capacity;
    bool updating;
} pool_t;

// Adds a copy of `model`; NULL if the pool is full. One added by an action first acts next tick.
object_t *pool_spawn(pool_t *pool, const object_t *model);
// Safe from any action, on any object: the slot is not reused until the update is over.
void pool_remove(pool_t *pool, object_t *object);
void pool_clear(pool_t *pool);

// One tick: each object acts, moves by (dx, dy), and animates.
void pool_update(pool_t *pool);
// Adds the visible objects to the list. False if it filled up.
bool pool_draw(const pool_t *pool, drawlist_t *list);

// The next object after `after` (NULL to start) with one of these kind bits, or NULL.
object_t *pool_next(const pool_t *pool, const object_t *after, unsigned kinds);
// Another object with one of these kind bits that touches this one, as by collide_boxes().
object_t *pool_hit(const pool_t *pool, const object_t *object, unsigned kinds, int percent);

// For an object that has a sheet.
placed_t object_placed(const object_t *object);

#endif
