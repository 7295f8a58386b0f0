/* Shows pictures as a VGA monitor does. A graphics card enlarges them by whole factors and then
 * smooths them to size; without one, a single pass over the rows that changed does the same. */
#include "window/screen.h"

#include <stdlib.h>
#include <string.h>

static void release(SDL_Texture **texture) {
    if (*texture) {
        SDL_DestroyTexture(*texture);
    }
    *texture = NULL;
}

/* Returns whether the texture is a new one. */
static bool provide(const screen *s, SDL_Texture **texture, int access, int width, int height) {
    SDL_Point size = {0, 0};
    if (*texture) {
        SDL_QueryTexture(*texture, NULL, NULL, &size.x, &size.y);
    }
    if (size.x == width && size.y == height) {
        return false;
    }
    release(texture);
    *texture = SDL_CreateTexture(s->renderer, SDL_PIXELFORMAT_XRGB8888, access, width, height);
    return true;
}

void screen_set_picture(screen *s, dc_picture frame) {
    const bool is_resized = s->rgb.width != frame.width || s->rgb.height != frame.height;
    if (is_resized) {
        picture_copy(&s->rgb, frame);
        image_resize(&s->pixels, frame.width, frame.height);
    }
    const size_t row_bytes = (size_t)frame.width * 3;
    for (size_t y = 0; y < frame.height; y++) {
        const uint8_t *rgb = frame.rgb + y * row_bytes;
        if (is_resized || memcmp(s->rgb.rgb + y * row_bytes, rgb, row_bytes) != 0) {
            memcpy(s->rgb.rgb + y * row_bytes, rgb, row_bytes);
            s->has_changed[y] = true;
            uint32_t *row = s->pixels.pixels + y * frame.width;
            for (size_t x = 0; x < frame.width; x++, rgb += 3) {
                row[x] = (uint32_t)rgb[0] << 16 | (uint32_t)rgb[1] << 8 | rgb[2];
            }
        }
    }
}

/* A software texture keeps its pixels between locks, and its rows have no padding. */
static SDL_Texture *enlarge_in_software(screen *s, SDL_Rect place) {
    const int rows = s->pixels.height;
    if (provide(s, &s->enlarged, SDL_TEXTUREACCESS_STREAMING, place.w, place.h)) {
        memset(s->has_changed, true, sizeof s->has_changed);
    }
    void *pixels = NULL;
    int pitch = 0;
    if (SDL_LockTexture(s->enlarged, NULL, &pixels, &pitch) != 0) {
        return NULL;
    }
    canvas target = {.pixels = pixels, .width = place.w, .height = place.h, .scale = 1};
    for (int first = 0, end = 0; first < rows; first = end + 1) {
        for (end = first; end < rows && s->has_changed[end];) {
            end++;
        }
        if (end > first) {
            int top = first * place.h / rows;
            target.clip = (rect){0, top, place.w, (end * place.h + rows - 1) / rows - top};
            canvas_image(&target, (rect){0, 0, place.w, place.h}, &s->pixels);
        }
    }
    SDL_UnlockTexture(s->enlarged);
    return s->enlarged;
}

static SDL_Texture *upload(screen *s, SDL_ScaleMode mode) {
    const image *p = &s->pixels;
    provide(s, &s->texture, SDL_TEXTUREACCESS_STREAMING, p->width, p->height);
    SDL_UpdateTexture(s->texture, NULL, p->pixels, p->width * (int)sizeof *p->pixels);
    SDL_SetTextureScaleMode(s->texture, mode);
    return s->texture;
}

static SDL_Texture *enlarge_on_card(screen *s, SDL_Rect place) {
    const image *p = &s->pixels;
    SDL_Texture *plain = upload(s, SDL_ScaleModeNearest);
    provide(s, &s->enlarged, SDL_TEXTUREACCESS_TARGET,
            (place.w + p->width - 1) / p->width * p->width,
            (place.h + p->height - 1) / p->height * p->height);
    if (!s->enlarged || SDL_SetRenderTarget(s->renderer, s->enlarged) != 0) {
        return plain;
    }
    SDL_RenderCopy(s->renderer, plain, NULL, NULL);
    SDL_SetRenderTarget(s->renderer, NULL);
    SDL_SetTextureScaleMode(s->enlarged, SDL_ScaleModeLinear);
    return s->enlarged;
}

void screen_draw(screen *s, SDL_Rect place) {
    if (!s->pixels.pixels || SDL_RectEmpty(&place)) {
        return;
    }
    SDL_RendererInfo info = {0};
    SDL_GetRendererInfo(s->renderer, &info);
    SDL_Texture *source = NULL;
    if (place.w < s->pixels.width || place.h < s->pixels.height) {
        release(&s->enlarged);
        source = upload(s, SDL_ScaleModeLinear);
    } else {
        source = info.flags & SDL_RENDERER_SOFTWARE ? enlarge_in_software(s, place)
                                                    : enlarge_on_card(s, place);
    }
    memset(s->has_changed, false, sizeof s->has_changed);
    SDL_RenderCopy(s->renderer, source, NULL, &place);
}

void screen_free(screen *s) {
    release(&s->texture);
    release(&s->enlarged);
    picture_free(&s->rgb);
    free(s->pixels.pixels);
    *s = (screen){0};
}

SDL_Rect screen_fit(SDL_Rect area) {
    rect fitted = rect_fit((rect){area.x, area.y, area.w, area.h}, 4, 3);
    return (SDL_Rect){fitted.x, fitted.y, fitted.w, fitted.h};
}

SDL_Point screen_pixel_at(const screen *s, SDL_Rect place, SDL_Point point) {
    const image *p = &s->pixels;
    return (SDL_Point){
        clamp((point.x - place.x) * p->width / SDL_max(place.w, 1), 0, p->width - 1),
        clamp((point.y - place.y) * p->height / SDL_max(place.h, 1), 0, p->height - 1)};
}
