/* Shows pictures as a VGA monitor does: at 4:3 whatever their size, with even, sharp pixels. */
#ifndef WINDOW_SCREEN_H
#define WINDOW_SCREEN_H

#include <SDL.h>

#include "dotclock/types.h"

/* Start with a zeroed one that has its renderer. */
typedef struct screen {
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    SDL_Texture *enlarged; /* by whole factors, so that smoothing touches only pixels' edges */
    int width;
    int height;
} screen;

void screen_set_picture(screen *s, dc_picture picture);
void screen_draw(screen *s, SDL_Rect place);

/* Call it before destroying the renderer. */
void screen_free(screen *s);

/* The largest 4:3 rectangle in the middle of `area`. */
SDL_Rect screen_fit(SDL_Rect area);

/* The pixel of the picture that is drawn nearest to a point. */
SDL_Point screen_pixel_at(const screen *s, SDL_Rect place, SDL_Point point);

#endif
