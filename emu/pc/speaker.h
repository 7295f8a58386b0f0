/* The speaker: port 61h's data bit ANDed with the output of timer 2. A square wave is reported as
 * one tone, and anything else as levels, which is how pulse-width sound comes through. Left out:
 * the pulses of mode 2, which are one tick wide and all but silent. */
#ifndef DC_SPEAKER_H
#define DC_SPEAKER_H

#include "dotclock/dotclock.h"
#include "pc/pit.h"

/* What was last reported. */
typedef struct dc_speaker {
    uint32_t period;
    bool level;
} dc_speaker;

/* Emits DC_EVENT_SPEAKER if the sound has changed. */
void dc_speaker_update(dc_machine *m, dc_speaker *speaker, const dc_counter *timer, bool enabled);

/* Timer ticks until an enabled speaker's sound changes by itself, or DC_NEVER. */
uint64_t dc_speaker_ticks_to_change(const dc_counter *timer);

#endif
