// Sprites in depth order.
#include <engine/drawlist.h>

bool drawlist_add(drawlist_t *list, placed_t placed, int depth) {
    if (list->count == list->capacity) {
        return false;
    }
    drawlist_entry_t *entry = &list->entries[list->count++];
    for (; entry > list->entries && entry[-1].depth > depth; entry--) {
        *entry = entry[-1];
    }
    *entry = (drawlist_entry_t){placed, depth};
    return true;
}

bool drawlist_draw(drawlist_t *list, surface_t *surface, under_t *under) {
    bool all_drawn = true;
    for (int i = 0; i < list->count; i++) {
        const placed_t *placed = &list->entries[i].placed;
        if (under) {
            all_drawn &=
                under_draw(under, surface, placed->sprite, placed->x, placed->y, placed->flags);
        } else {
            sprite_draw(surface, placed->sprite, placed->x, placed->y, placed->flags);
        }
    }
    list->count = 0;
    return all_drawn;
}
