// The mouse, through the DOS driver. The game draws its own pointer.
#ifndef ENGINE_MOUSE_H
#define ENGINE_MOUSE_H

#include <stdbool.h>

enum { MOUSE_LEFT = 1, MOUSE_RIGHT = 2 };

typedef struct {
    int x, y; // in screen pixels
    unsigned held;
    unsigned pressed; // since the last poll
} mouse_t;

// Call after video_open(); the pointer starts in the middle. False if there is no driver, and
// then it stays there.
bool mouse_open(void);
mouse_t mouse_poll(void);

#endif
