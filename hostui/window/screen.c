/* Shows pictures as a VGA monitor does. */
#include "window/screen.h"

static void release(SDL_Texture **texture) {
    if (*texture) {
        SDL_DestroyTexture(*texture);
    }
    *texture = NULL;
}

void screen_set_picture(screen *s, dc_picture picture) {
    if (!s->texture || s->width != picture.width || s->height != picture.height) {
        release(&s->texture);
        s->texture = SDL_CreateTexture(s->renderer, SDL_PIXELFORMAT_XRGB8888,
                                       SDL_TEXTUREACCESS_STREAMING, picture.width, picture.height);
        s->width = picture.width;
        s->height = picture.height;
    }
    void *pixels = NULL;
    int pitch = 0;
    if (SDL_LockTexture(s->texture, NULL, &pixels, &pitch) != 0) {
        return;
    }
    const uint8_t *rgb = picture.rgb;
    for (int y = 0; y < s->height; y++) {
        uint32_t *row = (uint32_t *)((char *)pixels + (size_t)y * pitch);
        for (int x = 0; x < s->width; x++, rgb += 3) {
            row[x] = (uint32_t)rgb[0] << 16 | (uint32_t)rgb[1] << 8 | rgb[2];
        }
    }
    SDL_UnlockTexture(s->texture);
}

static bool enlarge(screen *s, int width, int height) {
    int old_width = 0;
    int old_height = 0;
    if (s->enlarged) {
        SDL_QueryTexture(s->enlarged, NULL, NULL, &old_width, &old_height);
    }
    if (old_width != width || old_height != height) {
        release(&s->enlarged);
        s->enlarged = SDL_CreateTexture(s->renderer, SDL_PIXELFORMAT_XRGB8888,
                                        SDL_TEXTUREACCESS_TARGET, width, height);
    }
    if (!s->enlarged || SDL_SetRenderTarget(s->renderer, s->enlarged) != 0) {
        return false;
    }
    SDL_SetTextureScaleMode(s->texture, SDL_ScaleModeNearest);
    SDL_RenderCopy(s->renderer, s->texture, NULL, NULL);
    SDL_SetRenderTarget(s->renderer, NULL);
    return true;
}

void screen_draw(screen *s, SDL_Rect place) {
    if (!s->texture || SDL_RectEmpty(&place)) {
        return;
    }
    int width = (place.w + s->width - 1) / s->width * s->width;
    int height = (place.h + s->height - 1) / s->height * s->height;
    bool is_exact = width == place.w && height == place.h;
    bool is_smaller = width == s->width && height == s->height;
    SDL_Texture *source =
        !is_exact && !is_smaller && enlarge(s, width, height) ? s->enlarged : s->texture;
    bool smooths = source == s->enlarged || (is_smaller && !is_exact);
    SDL_SetTextureScaleMode(source, smooths ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    SDL_RenderCopy(s->renderer, source, NULL, &place);
}

void screen_free(screen *s) {
    release(&s->texture);
    release(&s->enlarged);
}

SDL_Rect screen_fit(SDL_Rect area) {
    int width = SDL_min(area.w, area.h * 4 / 3);
    int height = SDL_min(area.h, area.w * 3 / 4);
    return (SDL_Rect){area.x + (area.w - width) / 2, area.y + (area.h - height) / 2, width, height};
}

SDL_Point screen_pixel_at(const screen *s, SDL_Rect place, SDL_Point point) {
    int x = (point.x - place.x) * s->width / SDL_max(place.w, 1);
    int y = (point.y - place.y) * s->height / SDL_max(place.h, 1);
    return (SDL_Point){SDL_max(0, SDL_min(x, s->width - 1)), SDL_max(0, SDL_min(y, s->height - 1))};
}
