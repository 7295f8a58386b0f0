// Time, from the timer chip. The BIOS's time of day keeps running.
#ifndef ENGINE_CLOCK_H
#define ENGINE_CLOCK_H

#include <stdint.h>

enum { CLOCK_HZ = 1193182 };

// Ticks since the first call. It wraps after an hour, so compare only differences.
uint32_t clock_now(void);
void clock_wait_until(uint32_t time);
void clock_delay_ms(unsigned milliseconds);

#endif
