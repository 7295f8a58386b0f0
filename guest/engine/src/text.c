// Text in the video BIOS's 8x8 font.
#include <engine/sprite.h>
#include <engine/system.h>
#include <engine/text.h>

static far_t find_glyphs(void) {
    static far_t glyphs;
    if (!glyphs) {
        registers_t font = {.ax = 0x1130, .bx = 0x0300};
        system_interrupt(0x10, &font);
        glyphs = (font.es << 4) + font.bp;
    }
    return glyphs;
}

// Four bits of a glyph as four bytes of 0 or 1, the leftmost pixel first.
static uint32_t spread(unsigned bits) {
    return (bits * 0x08040201 & 0x08080808) >> 3;
}

void text_draw(surface_t *surface, int x, int y, uint8_t color, const char *text) {
    uint32_t pixels[2 * TEXT_SIZE] = {0}; // not static: the retrace interrupt may draw text too
    const sprite_t glyph = {.image = {far_address(pixels), TEXT_SIZE, TEXT_SIZE}};
    far_t glyphs = find_glyphs();
    for (int left = x; *text; text++) {
        if (*text == '\n') {
            left = x;
            y += TEXT_SIZE;
            continue;
        }
        if (*text != ' ') {
            for (int row = 0; row < TEXT_SIZE; row++) {
                uint8_t bits = far_read8(glyphs + (uint8_t)*text * TEXT_SIZE + row);
                pixels[2 * row] = spread(bits >> 4) * color;
                pixels[2 * row + 1] = spread(bits & 15) * color;
            }
            sprite_draw(surface, &glyph, left, y, SPRITE_KEYED);
        }
        left += TEXT_SIZE;
    }
}
