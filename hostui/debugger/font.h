/* The debugger writes in the emulated VGA's own 8x14 font. */
#ifndef DEBUGGER_FONT_H
#define DEBUGGER_FONT_H

#include "debugger/canvas.h"

enum { FONT_BYTES = 256 * GLYPH_HEIGHT };

bool font_load(uint8_t font[FONT_BYTES]);

#endif
