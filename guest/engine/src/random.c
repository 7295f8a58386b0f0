// A counter stepped by the golden ratio and then mixed, so every seed is as good as any other.
#include <engine/random.h>

static uint32_t state;

void random_seed(uint32_t seed) {
    state = seed;
}

uint32_t random_next(void) {
    uint32_t value = state += 0x9E3779B9;
    value = (value ^ value >> 16) * 0x85EBCA6B;
    value = (value ^ value >> 13) * 0xC2B2AE35;
    return value ^ value >> 16;
}

int random_below(int limit) {
    return limit > 0 ? (int)((uint64_t)random_next() * (uint32_t)limit >> 32) : 0;
}

int random_between(int low, int high) {
    return low + random_below(high - low + 1);
}
