/* Shows pictures as a VGA monitor does: at 4:3 whatever their size, with even, sharp pixels. */
#ifndef WINDOW_SCREEN_H
#define WINDOW_SCREEN_H

#include <SDL.h>

#include "gui/canvas.h"
#include "util/picture.h"

/* Start with a zeroed one that has its renderer. */
typedef struct screen {
    SDL_Renderer *renderer;
    picture rgb;
    image pixels;
    bool has_changed[DC_PICTURE_MAX]; /* each row, since it was last drawn */
    SDL_Texture *texture;
    SDL_Texture *enlarged;
} screen;

void screen_set_picture(screen *s, dc_picture frame);
void screen_draw(screen *s, SDL_Rect place);

/* Call it before destroying the renderer. */
void screen_free(screen *s);

/* The largest 4:3 rectangle in the middle of `area`. */
SDL_Rect screen_fit(SDL_Rect area);

/* The pixel of the picture that is drawn nearest to a point. */
SDL_Point screen_pixel_at(const screen *s, SDL_Rect place, SDL_Point point);

#endif
