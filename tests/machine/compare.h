/* Tells whether two machines are in the same state. */
#ifndef TEST_COMPARE_H
#define TEST_COMPARE_H

#include "guest.h"

/* The layout of a saved state. */
enum { HEADER_BYTES = 24, SECTION_HEADER_BYTES = 12 };

static inline size_t section_bytes(const uint8_t *section) {
    return SECTION_HEADER_BYTES + (section[4] | section[5] << 8 | (size_t)section[6] << 16);
}

/* Fails the test, naming `what` and `seed`, unless counters, frames and saved states all agree. */
void require_same(dc_machine *a, dc_machine *b, const char *what, uint64_t seed);

#endif
