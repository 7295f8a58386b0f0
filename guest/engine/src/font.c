// Text in a font cut from a sheet.
#include <engine/sprite.h>
#include <engine/text.h>

// Draws unless `surface` is NULL, and returns the width.
static int lay_out(surface_t *surface, int x, int y, const font_t *font, const char *text) {
    int widest = 0;
    for (int used = 0; *text; text++) {
        if (*text == '\n') {
            used = 0;
            y += font->line_height;
            continue;
        }
        unsigned frame = (uint8_t)*text - (uint8_t)font->first;
        const sprite_t *glyph = frame < font->glyphs->count ? &font->glyphs->frames[frame] : NULL;
        if (glyph && glyph->image.width > 0) {
            if (surface) {
                sprite_draw(surface, glyph, x + used, y, SPRITE_KEYED);
            }
            used += glyph->offset_x + glyph->image.width;
        } else {
            used += font->blank_width;
        }
        widest = int_max(widest, used);
        used += font->spacing;
    }
    return widest;
}

void font_draw(surface_t *surface, int x, int y, const font_t *font, const char *text) {
    lay_out(surface, x, y, font, text);
}

int font_width(const font_t *font, const char *text) {
    return lay_out(NULL, 0, 0, font, text);
}
