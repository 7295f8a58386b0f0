// Parallax layers.
#include <engine/layer.h>

static int band_width(const layer_t *layer) {
    int width = layer->width;
    for (int i = 0; layer->width == 0 && i < layer->sheet->count; i++) {
        width += layer->sheet->frames[i].offset_x + layer->sheet->frames[i].image.width;
    }
    return width;
}

// Draws every repeat of a piece that reaches into the clip rectangle.
static void draw_repeats(surface_t *surface, const layer_t *layer, const sprite_t *piece,
                         point_t at, int period) {
    rect_t box = sprite_box(piece, at.x, at.y, layer->flags);
    int first_left = surface->clip.x - box.width + 1;
    int left = first_left + int_wrap(box.x - first_left, period);
    for (; left < surface->clip.x + surface->clip.width; left += period) {
        sprite_draw(surface, piece, left + at.x - box.x, at.y, layer->flags);
    }
}

static void draw_layer(surface_t *surface, const layer_t *layer, int camera_x) {
    const sprite_t *frames = layer->sheet->frames;
    int period = band_width(layer);
    if (period <= 0) {
        return;
    }
    point_t at = {-fixed_mul(camera_x, layer->speed), layer->y};
    if (layer->pieces) {
        for (int i = 0; i < layer->piece_count; i++) {
            const layer_piece_t *piece = &layer->pieces[i];
            draw_repeats(surface, layer, &frames[piece->frame],
                         (point_t){at.x + piece->x, at.y + piece->y}, period);
        }
    } else {
        for (int i = 0; i < layer->sheet->count; i++) {
            draw_repeats(surface, layer, &frames[i], at, period);
            at.x += frames[i].offset_x + frames[i].image.width;
        }
    }
}

void layers_draw(surface_t *surface, const layer_t *layers, int count, int camera_x) {
    rect_t clip = surface->clip;
    for (const layer_t *layer = layers; layer < layers + count; layer++) {
        surface->clip = (rect_t){clip.x, layer->y, clip.width, layer->height};
        if (rect_clip(&surface->clip, &clip)) {
            draw_layer(surface, layer, camera_x);
        }
    }
    surface->clip = clip;
}
