// The fixed time step.
#include <engine/clock.h>
#include <engine/fixed.h>
#include <engine/ticker.h>

void ticker_start(ticker_t *ticker, uint32_t step) {
    *ticker = (ticker_t){clock_now(), int_max(step, 1), 0};
}

int ticker_due(ticker_t *ticker) {
    uint32_t now = clock_now();
    uint32_t elapsed = now - ticker->last;
    ticker->last = now;
    if (elapsed > (uint32_t)ticker->step * TICKER_MAX_STEPS) {
        ticker->owed = 0;
        return TICKER_MAX_STEPS;
    }
    // Rounding to the nearest lets a loop that is paced by the retrace take one step every frame.
    ticker->owed += elapsed;
    int steps = (ticker->owed + ticker->step / 2) / ticker->step;
    ticker->owed -= steps * ticker->step;
    // Such a loop's remainder would creep until it jittered between 0 and 2 steps, so a small
    // one is let go of, gently.
    if (steps > 0 && int_abs(ticker->owed) < ticker->step / 4) {
        ticker->owed -= ticker->owed / 64;
    }
    return steps;
}
