// The 64-bit divisions that compilers call instead of emitting.
#include <stdint.h>

uint64_t __udivmoddi4(uint64_t dividend, uint64_t divisor, uint64_t *remainder);
int64_t __divmoddi4(int64_t dividend, int64_t divisor, int64_t *remainder);
uint64_t __udivdi3(uint64_t dividend, uint64_t divisor);
uint64_t __umoddi3(uint64_t dividend, uint64_t divisor);
int64_t __divdi3(int64_t dividend, int64_t divisor);
int64_t __moddi3(int64_t dividend, int64_t divisor);

uint64_t __udivmoddi4(uint64_t dividend, uint64_t divisor, uint64_t *remainder) {
    uint64_t rest = 0;
    if (divisor >> 32 == 0) { // two of the CPU's own divisions
        uint32_t high = dividend >> 32;
        uint32_t low = dividend;
        uint32_t carry = high % (uint32_t)divisor;
        high /= (uint32_t)divisor;
        __asm__("divl %2" : "+a"(low), "+d"(carry) : "r"((uint32_t)divisor) : "cc");
        dividend = (uint64_t)high << 32 | low;
        rest = carry;
    } else { // the quotient replaces the dividend, a bit at a time
        for (int bit = 0; bit < 64; bit++) {
            rest = rest << 1 | dividend >> 63;
            dividend <<= 1;
            if (rest >= divisor) {
                rest -= divisor;
                dividend |= 1;
            }
        }
    }
    if (remainder) {
        *remainder = rest;
    }
    return dividend;
}

static uint64_t negated_if(int negate, uint64_t value) {
    return negate ? -value : value;
}

int64_t __divmoddi4(int64_t dividend, int64_t divisor, int64_t *remainder) {
    uint64_t rest;
    uint64_t quotient =
        __udivmoddi4(negated_if(dividend < 0, dividend), negated_if(divisor < 0, divisor), &rest);
    *remainder = negated_if(dividend < 0, rest);
    return negated_if((dividend < 0) != (divisor < 0), quotient);
}

uint64_t __udivdi3(uint64_t dividend, uint64_t divisor) {
    return __udivmoddi4(dividend, divisor, 0);
}

uint64_t __umoddi3(uint64_t dividend, uint64_t divisor) {
    uint64_t remainder;
    __udivmoddi4(dividend, divisor, &remainder);
    return remainder;
}

int64_t __divdi3(int64_t dividend, int64_t divisor) {
    int64_t remainder;
    return __divmoddi4(dividend, divisor, &remainder);
}

int64_t __moddi3(int64_t dividend, int64_t divisor) {
    int64_t remainder;
    __divmoddi4(dividend, divisor, &remainder);
    return remainder;
}
