/* What the display is showing, in a tester's terms: its mode and its text. Both come from the VGA's
 * registers, since many programs never tell the BIOS. */
#ifndef SESSION_DISPLAY_H
#define SESSION_DISPLAY_H

#include "dotclock/dotclock.h"
#include "util/buffer.h"

/* A bit for each name that fits. A display has several: X is also graphics. */
typedef uint32_t mode_set;

mode_set display_modes(dc_machine *machine);

/* The most telling name in a set that is not empty. */
const char *mode_name(mode_set set);

/* The set of just this mode. A number is hexadecimal, as in 13, 13h or 0x13. */
bool mode_from_name(const char *name, mode_set *mode, dc_error *error);

/* Adds the rows of a text screen as UTF-8 lines. False in a graphics mode. */
bool display_text(dc_machine *machine, buffer *text);

#endif
