/* Seeded random programs that mix arithmetic, self-modifying code, timer interrupts, polling,
 * string instructions and drawing. */
#ifndef TEST_GENERATOR_H
#define TEST_GENERATOR_H

#include "guest.h"

/* The seed also picks the machine's speed, bus and strictness. */
guest *start_random_program(uint64_t seed, bool reference);

#endif
