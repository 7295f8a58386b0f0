// Adventure scenes: walking behind scenery, scaling with depth, and hotspots.
#ifndef ENGINE_SCENE_H
#define ENGINE_SCENE_H

#include <engine/path.h>
#include <engine/sprite.h>

typedef struct {
    rect_t area;
    int tag;       // the game's own
    point_t stand; // where to walk to use it
} hotspot_t;

typedef struct {
    // For each pixel, the y at which the scenery there stands on the ground; 0 for none. It hides
    // a character whose feet are higher up the screen. May be NULL.
    const mask_t *scenery;
    walkmap_t walkmap;
    int far_y, near_y; // the scale runs evenly between these rows, and stays level beyond
    fixed_t far_scale, near_scale;
    const hotspot_t *hotspots;
    int hotspot_count;
} scene_t;

fixed_t scene_scale(const scene_t *scene, int y);
// The position is the character's feet, so give its frames that offset.
void scene_draw(const scene_t *scene, surface_t *surface, const placed_t *character);
// The area that scene_draw() covers, for under_save().
rect_t scene_box(const scene_t *scene, const placed_t *character);
// The first at that point, or NULL.
const hotspot_t *scene_hotspot(const scene_t *scene, int x, int y);

#endif
