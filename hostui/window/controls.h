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

/* Takes back the Ctrl and Alt of a hotkey, or lets go of them if the guest has had them. */
void controls_cancel_modifiers(controls *c);

/* After a restart or a load. A state that a hotkey saved has Ctrl and Alt down. */
void controls_reset(controls *c, bool modifiers_are_down);

/* Call it once a frame. */
void controls_deliver(controls *c, session *s);

#endif
