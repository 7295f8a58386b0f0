// Adventure scenes.
#include <engine/scene.h>

fixed_t scene_scale(const scene_t *scene, int y) {
    int range = scene->near_y - scene->far_y;
    if (range <= 0) {
        return scene->near_scale ? scene->near_scale : FIXED_ONE;
    }
    int along = int_clamp(y - scene->far_y, 0, range);
    return scene->far_scale + (scene->near_scale - scene->far_scale) * along / range;
}

void scene_draw(const scene_t *scene, surface_t *surface, const placed_t *character) {
    sprite_draw_masked(surface, character, scene_scale(scene, character->y), scene->scenery,
                       int_clamp(character->y, 0, UINT8_MAX));
}

rect_t scene_box(const scene_t *scene, const placed_t *character) {
    return sprite_box_scaled(character, scene_scale(scene, character->y));
}

const hotspot_t *scene_hotspot(const scene_t *scene, int x, int y) {
    for (int i = 0; i < scene->hotspot_count; i++) {
        if (rect_contains(&scene->hotspots[i].area, x, y)) {
            return &scene->hotspots[i];
        }
    }
    return NULL;
}
