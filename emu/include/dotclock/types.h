/* The plain types that the rest of libdotclock's interface is written in. */
#ifndef DOTCLOCK_TYPES_H
#define DOTCLOCK_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define DC_API __attribute__((visibility("default")))
#else
#define DC_API
#endif

/* Time is a count of CPU clocks since the program started. */
typedef uint64_t dc_clock;
#define DC_NEVER UINT64_MAX

/* CPU clocks a second as a fraction, so that 100/3 MHz is exact: from 1 to 1000 MHz, with a
 * denominator from 1 to 4. */
typedef struct dc_speed {
    uint32_t numerator;
    uint32_t denominator;
} dc_speed;

/* Where the beam is. Line 0, dot 0 is the first active dot; a dot is one tick of the 25 or 28 MHz
 * clock, as in the picture. */
typedef struct dc_beam {
    uint64_t frame; /* the frame in progress; the first is 1 */
    uint16_t line;
    uint16_t dot;
} dc_beam;

enum { DC_PICTURE_MAX = 1024 };

/* Red, green and blue bytes, row after row with no padding. */
typedef struct dc_picture {
    const uint8_t *rgb;
    uint16_t width;
    uint16_t height;
} dc_picture;

/* Why a call failed: one line that names the file, the cause and the remedy. */
typedef struct dc_error {
    char text[1024];
} dc_error;

#endif
