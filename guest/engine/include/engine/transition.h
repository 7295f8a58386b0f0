// Six ways to take a picture off the screen.
#ifndef ENGINE_TRANSITION_H
#define ENGINE_TRANSITION_H

#include <engine/surface.h>

typedef enum {
    TRANSITION_BLACK,    // fades the palette; the pixels stay
    TRANSITION_WHITE,    // likewise
    TRANSITION_WIPE_X,   // closes from the left and right edges
    TRANSITION_WIPE_Y,   // closes from the top and bottom
    TRANSITION_DISSOLVE, // pixel by pixel
    TRANSITION_VORTEX,   // twists the picture into a point
    TRANSITION_COUNT,
} transition_t;

// Takes about `frames` frames. All but the fades leave the visible screen filled with `color`.
// False if the vortex finds no room for its 64 KiB and a double buffer; the screen is unchanged.
bool transition_run(transition_t kind, surface_t *screen, uint8_t color, int frames);

#endif
