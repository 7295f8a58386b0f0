// The one transition that needs memory and an inner loop.
#ifndef ENGINE_VORTEX_H
#define ENGINE_VORTEX_H

#include <engine/surface.h>

bool vortex_run(surface_t *screen, uint8_t color, int frames);

#endif
