/* The windows write in the emulated VGA's own 8x14 font. */
#ifndef GUI_FONT_H
#define GUI_FONT_H

#include "gui/canvas.h"

enum { FONT_BYTES = 256 * GLYPH_HEIGHT };

bool font_load(uint8_t font[FONT_BYTES]);

#endif
