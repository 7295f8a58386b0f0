// Parallax layers: bands that wrap, and scroll at their own speeds.
#ifndef ENGINE_LAYER_H
#define ENGINE_LAYER_H

#include <engine/sprite.h>

typedef struct {
    int frame;
    int x, y; // within the band; a piece may reach past its right end
} layer_piece_t;

typedef struct {
    const sheet_t *sheet;        // prepare it, if the layer is keyed
    const layer_piece_t *pieces; // NULL puts all the frames side by side
    int piece_count;
    int width;      // after which the band repeats; without pieces, that of the frames
    int y, height;  // on the surface; nothing is drawn outside
    fixed_t speed;  // pixels for each pixel of the camera
    unsigned flags; // SPRITE_KEYED or SPRITE_OPAQUE
} layer_t;

// The first is the farthest.
void layers_draw(surface_t *surface, const layer_t *layers, int count, int camera_x);

#endif
