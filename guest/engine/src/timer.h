// The part of the clock that the retrace interrupt builds on.
#ifndef ENGINE_TIMER_H
#define ENGINE_TIMER_H

#include <engine/clock.h>

enum { PIT_CHANNEL_0 = 0x40, PIT_CHANNEL_2 = 0x42, PIT_COMMAND = 0x43, PIT_LONGEST = 0x10000 };

// With interrupts off: the next timer interrupt comes in `ticks`, and calls `handler` (or none).
// Returns the time.
uint32_t timer_restart(uint32_t ticks, void (*handler)(void));

#endif
