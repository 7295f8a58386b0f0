// Video modes, the retrace, and which part of video memory is shown.
#ifndef ENGINE_VIDEO_H
#define ENGINE_VIDEO_H

#include <engine/surface.h>

typedef enum {
    VIDEO_13H, // 320x200, chained, 70 Hz
    VIDEO_Y,   // 320x200, unchained, 70 Hz
    VIDEO_X,   // 320x240, unchained, 60 Hz
    VIDEO_Z,   // 320x400, unchained, 70 Hz
} video_mode_t;

enum { SCREEN_WIDTH = 320 };

// Sets the mode, with the BIOS's palette, and returns the cleared screen (the first page).
surface_t *video_open(video_mode_t mode);

// Returns just after the next vertical retrace begins, having sent palette and panning changes.
void video_wait_retrace(void);
// Makes each wait last until `frames` frames after the one before: 2 gives a steady half rate.
void video_set_cadence(int frames);
// The length of a frame, in clock ticks.
uint32_t video_frame_ticks(void);

// From the next retrace, shows the surface with (x, y) at the top left. An unchained surface may
// be larger than the screen, with a width that is a multiple of 8, and pans by single pixels.
// Call video_wait_retrace() next.
void video_show(const surface_t *page, int x, int y);
// The bottom `rows` rows show the start of video memory, unpanned. 0 ends the split.
void video_split(int rows);

#endif
