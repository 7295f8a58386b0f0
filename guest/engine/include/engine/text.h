// Text, in the video BIOS's 8x8 font or in a font cut from a sheet. '\n' starts a new line.
#ifndef ENGINE_TEXT_H
#define ENGINE_TEXT_H

#include <engine/surface.h>

enum { TEXT_SIZE = 8 };

// The background shows through. Colour 0 cannot be used. The first call asks the BIOS for the
// font, so make that one outside an interrupt.
void text_draw(surface_t *surface, int x, int y, uint8_t color, const char *text);

// Each character is as wide as its frame (with its offset), plus the spacing.
typedef struct {
    const sheet_t *glyphs;
    char first;      // the character of frame 0
    int spacing;     // between characters
    int blank_width; // of a character with no frame, or an empty one
    int line_height;
} font_t;

void font_draw(surface_t *surface, int x, int y, const font_t *font, const char *text);
// Of the longest line.
int font_width(const font_t *font, const char *text);

#endif
