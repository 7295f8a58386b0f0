// Seeded random numbers: one seed gives one sequence, on every machine.
#ifndef ENGINE_RANDOM_H
#define ENGINE_RANDOM_H

#include <stdint.h>

void random_seed(uint32_t seed);
uint32_t random_next(void);
// From 0 to limit - 1.
int random_below(int limit);
// From low to high, both included.
int random_between(int low, int high);

#endif
