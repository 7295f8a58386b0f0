/* Live keys and mouse on their way to the guest, which gets them between frames. */
#ifndef WINDOW_CONTROLS_H
#define WINDOW_CONTROLS_H

#include "session/keys.h"
#include "session/session.h"

enum { CONTROLS_QUEUE = 1024 };

/* Start with a zeroed one. */
typedef struct controls {
    dc_input queue[CONTROLS_QUEUE];
    size_t count;
    bool is_down[KEY_COUNT]; /* as the guest knows it */
    uint64_t down_since[KEY_COUNT];
    uint64_t deliveries;
} controls;

void controls_add(controls *c, dc_input input);

/* Takes back Ctrl and Alt, or `everything`. What the guest has had is let go at once, so that a
 * state that is saved next holds no key down. */
void controls_release(controls *c, session *s, bool everything);

/* After a restart or a load. A state from another dotclock may have Ctrl and Alt down. */
void controls_reset(controls *c, bool modifiers_are_down);

/* Call it once a frame. */
void controls_deliver(controls *c, session *s);

#endif
