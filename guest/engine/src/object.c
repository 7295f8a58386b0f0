// The object pool.
#include <engine/collide.h>
#include <engine/object.h>

// NEWBORN and REMOVED last until the end of the update in which they arose.
enum { UNUSED, REMOVED, NEWBORN, LIVE };

static bool exists(const object_t *object) {
    return object->state >= NEWBORN;
}

object_t *pool_spawn(pool_t *pool, const object_t *model) {
    for (object_t *object = pool->objects; object < pool->objects + pool->capacity; object++) {
        if (object->state == UNUSED) {
            *object = *model;
            object->state = pool->updating ? NEWBORN : LIVE;
            object->frame = object->anim.list ? anim_frame(&object->anim) : object->frame;
            return object;
        }
    }
    return NULL;
}

void pool_remove(pool_t *pool, object_t *object) {
    if (exists(object)) {
        object->state = pool->updating ? REMOVED : UNUSED;
    }
}

void pool_clear(pool_t *pool) {
    for (int i = 0; i < pool->capacity; i++) {
        pool_remove(pool, &pool->objects[i]);
    }
}

void pool_update(pool_t *pool) {
    object_t *end = pool->objects + pool->capacity;
    pool->updating = true;
    for (object_t *object = pool->objects; object < end; object++) {
        if (object->state != LIVE) {
            continue;
        }
        if (object->action) {
            object->action(object);
        }
        object->x += object->dx;
        object->y += object->dy;
        object->age++;
        if (object->anim.list) {
            anim_tick(&object->anim);
            object->frame = anim_frame(&object->anim);
        }
    }
    pool->updating = false;
    for (object_t *object = pool->objects; object < end; object++) {
        object->state = exists(object) ? LIVE : UNUSED;
    }
}

placed_t object_placed(const object_t *object) {
    return (placed_t){&object->sheet->frames[object->frame], fixed_to_int(object->x),
                      fixed_to_int(object->y), object->flags};
}

bool pool_draw(const pool_t *pool, drawlist_t *list) {
    bool all_added = true;
    for (const object_t *object = pool->objects; object < pool->objects + pool->capacity;
         object++) {
        if (exists(object) && object->sheet) {
            all_added &= drawlist_add(list, object_placed(object), object->depth);
        }
    }
    return all_added;
}

object_t *pool_next(const pool_t *pool, const object_t *after, unsigned kinds) {
    object_t *object = pool->objects + (after ? after - pool->objects + 1 : 0);
    for (; object < pool->objects + pool->capacity; object++) {
        if (object->kind & kinds && exists(object)) {
            return object;
        }
    }
    return NULL;
}

object_t *pool_hit(const pool_t *pool, const object_t *object, unsigned kinds, int percent) {
    if (!object->sheet) {
        return NULL;
    }
    placed_t own = object_placed(object);
    for (object_t *other = NULL; (other = pool_next(pool, other, kinds));) {
        if (other != object && other->sheet) {
            placed_t placed = object_placed(other);
            if (collide_boxes(&own, &placed, percent)) {
                return other;
            }
        }
    }
    return NULL;
}
