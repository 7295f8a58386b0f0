// Division, sine and square root without an x87.
#include <engine/fixed.h>

#include <stdbool.h>

fixed_t fixed_div(fixed_t a, fixed_t b) {
    int64_t quotient = b ? (int64_t)a * FIXED_ONE / b : a < 0 ? INT32_MIN : INT32_MAX;
    return quotient > INT32_MAX ? INT32_MAX : quotient < INT32_MIN ? INT32_MIN : (fixed_t)quotient;
}

// A seventh-degree polynomial over the first quadrant, within 2/65536 and exact at both ends.
fixed_t fixed_sin(int angle) {
    enum { QUARTER = ANGLE_TURN / 4 };
    int within = angle & (2 * QUARTER - 1);
    fixed_t x = (within > QUARTER ? 2 * QUARTER - within : within) * (FIXED_ONE / QUARTER);
    fixed_t square = fixed_mul(x, x);
    // The coefficients carry eight more bits than the result.
    int32_t sum = 1332630 - fixed_mul(72590, square);
    sum = 10836330 - fixed_mul(sum, square);
    sum = 26353506 - fixed_mul(sum, square);
    fixed_t sine = (fixed_mul(sum, x) + 128) >> 8;
    return angle & 2 * QUARTER ? -sine : sine;
}

fixed_t fixed_cos(int angle) {
    return fixed_sin((angle & (ANGLE_TURN - 1)) + ANGLE_TURN / 4);
}

uint32_t int_sqrt(uint32_t value) {
    uint32_t root = 0;
    for (uint32_t bit = 1U << 30; bit; bit >>= 2) {
        bool fits = value >= root + bit;
        value -= fits ? root + bit : 0;
        root = (root >> 1) + (fits ? bit : 0);
    }
    return root;
}
