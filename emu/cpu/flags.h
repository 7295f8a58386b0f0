/* The arithmetic flags. An instruction stores its result and its carries, and a flag is worked out
 * only when something reads it:
 *   ZF  the low 32 bits of `result`, which is sign-extended, are 0
 *   SF  its bit 63
 *   PF  the parity of its bytes 0 and 4; byte 4 lets POPF set PF apart from ZF
 *   OF  bit 31 of `overflow`
 *   AF  bit 4 of `aux` */
#ifndef DC_CPU_FLAGS_H
#define DC_CPU_FLAGS_H

#include "cpu/op.h"

/* A condition's number in Jcc and SETcc, halved; the odd one after each is its opposite. */
typedef enum dc_test {
    DC_OVERFLOW,
    DC_BELOW,
    DC_EQUAL,
    DC_BELOW_OR_EQUAL,
    DC_SIGN,
    DC_PARITY,
    DC_LESS,
    DC_LESS_OR_EQUAL,
    DC_TESTS
} dc_test;

DC_INLINE uint32_t dc_mask(unsigned size) {
    return (uint32_t)((UINT64_C(1) << 8 * size) - 1);
}

DC_INLINE int32_t dc_signed(uint32_t value, unsigned size) {
    return size == 1 ? (int8_t)value : size == 2 ? (int16_t)value : (int32_t)value;
}

DC_INLINE bool dc_top_bit(uint32_t value, unsigned size) {
    return dc_signed(value, size) < 0;
}

DC_INLINE void dc_set_result(dc_cpu *cpu, uint32_t result, unsigned size) {
    cpu->result = (uint64_t)(int64_t)dc_signed(result, size);
}

DC_INLINE void dc_set_overflow(dc_cpu *cpu, bool overflow) {
    cpu->overflow = (uint32_t)overflow << 31;
}

DC_INLINE bool dc_holds(const dc_cpu *cpu, unsigned test) {
    const bool overflow = cpu->overflow >> 31;
    const bool zero = (uint32_t)cpu->result == 0;
    const bool sign = (int64_t)cpu->result < 0;
    const bool less = sign != overflow;
    switch (test) {
    case DC_OVERFLOW: return overflow;
    case DC_BELOW: return cpu->carry;
    case DC_EQUAL: return zero;
    case DC_BELOW_OR_EQUAL: return cpu->carry | zero;
    case DC_SIGN: return sign;
    case DC_PARITY: return !__builtin_parity((uint8_t)(cpu->result ^ cpu->result >> 32));
    case DC_LESS: return less;
    default: return less | zero;
    }
}

DC_INLINE bool dc_condition(const dc_cpu *cpu, unsigned condition) {
    return dc_holds(cpu, condition / 2) != (condition & 1);
}

#endif
