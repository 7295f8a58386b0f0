/* The counters while cached blocks run. They travel from handler to handler in one host register,
 * and those in dc_cpu are stale meanwhile:
 *   from bit 40, signed  the clocks from the current block's start to `context.limit`
 *   from bit 20          the wait states that dc_cpu lacks
 *   from bit 0           likewise the instructions, up to the current block's start
 * The limit is never far off, so no field can overflow. */
#ifndef DC_CPU_TALLY_H
#define DC_CPU_TALLY_H

#include <stdint.h>

typedef int64_t dc_tally;

enum { DC_TALLY_BITS = 20, DC_TALLY_MASK = (1 << DC_TALLY_BITS) - 1 };

static inline dc_tally dc_tally_of(int64_t clocks_left, uint32_t waits, uint32_t instructions) {
    return clocks_left * (INT64_C(1) << 2 * DC_TALLY_BITS) + ((int64_t)waits << DC_TALLY_BITS) +
           instructions;
}

static inline int64_t dc_clocks_left(dc_tally tally) {
    return tally >> 2 * DC_TALLY_BITS;
}

static inline uint32_t dc_tallied_waits(dc_tally tally) {
    return tally >> DC_TALLY_BITS & DC_TALLY_MASK;
}

static inline uint32_t dc_tallied_instructions(dc_tally tally) {
    return tally & DC_TALLY_MASK;
}

/* What to add to a tally for wait states. */
static inline dc_tally dc_tally_waits(uint32_t clocks) {
    return dc_tally_of(-(int64_t)clocks, clocks, 0);
}

/* The least tally with which this many clocks can pass before the limit. */
static inline dc_tally dc_tally_enough(uint32_t clocks) {
    return dc_tally_of((int64_t)clocks + 1, 0, 0);
}

#endif
