// A fixed time step, so that a game runs at one speed on every machine.
//
//     for (int steps = ticker_due(&ticker); steps > 0; steps--) { update(); }
//     draw();
#ifndef ENGINE_TICKER_H
#define ENGINE_TICKER_H

#include <stdint.h>

enum { TICKER_MAX_STEPS = 8 };

typedef struct {
    uint32_t last;
    int32_t step, owed;
} ticker_t;

// `step` is in clock ticks: video_frame_ticks() for one step a frame, or CLOCK_HZ / rate.
void ticker_start(ticker_t *ticker, uint32_t step);
// How many steps have fallen due. Time beyond TICKER_MAX_STEPS is dropped.
int ticker_due(ticker_t *ticker);

#endif
