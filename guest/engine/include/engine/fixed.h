// 16.16 fixed point, angles, and small integer helpers.
#ifndef ENGINE_FIXED_H
#define ENGINE_FIXED_H

#include <stdint.h>

typedef int32_t fixed_t;

enum { FIXED_ONE = 0x10000, ANGLE_TURN = 1024 };

// A constant such as FIXED(1.5). It suits an initialiser, but not an enum.
// With a variable floating argument it would need an x87.
#define FIXED(number) ((fixed_t)((number)*FIXED_ONE))

// Rounds down.
static inline int fixed_to_int(fixed_t value) {
    return value >> 16;
}

static inline fixed_t fixed_mul(fixed_t a, fixed_t b) {
    return (fixed_t)((int64_t)a * b >> 16);
}

// A quotient that does not fit, as from dividing by 0, becomes the largest value of its sign.
fixed_t fixed_div(fixed_t a, fixed_t b);

// Any angle will do; ANGLE_TURN is a full circle.
fixed_t fixed_sin(int angle);
fixed_t fixed_cos(int angle);

// Rounds down.
uint32_t int_sqrt(uint32_t value);

static inline int int_min(int a, int b) {
    return a < b ? a : b;
}

static inline int int_max(int a, int b) {
    return a > b ? a : b;
}

static inline int int_abs(int value) {
    return value < 0 ? -value : value;
}

static inline int int_clamp(int value, int low, int high) {
    return int_max(low, int_min(value, high));
}

// The remainder from 0 to period - 1, for negative values too.
static inline int int_wrap(int value, int period) {
    int rest = value % period;
    return rest < 0 ? rest + period : rest;
}

// The quotient rounded down, for negative values too.
static inline int int_floor_div(int value, int divisor) {
    return (value < 0 ? value - divisor + 1 : value) / divisor;
}

#endif
