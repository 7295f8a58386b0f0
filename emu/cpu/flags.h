/* The arithmetic flags. An instruction stores its result and its operands, and a flag is worked out
 * only when something reads it:
 *   ZF  the low 32 bits of `result`, which is sign-extended, are 0
 *   SF  its bit 63
 *   PF  the parity of its bytes 0 and 4; byte 4 lets POPF set PF apart from ZF
 *   OF  the sum of the `addends` overflowed at the sign bit, which is set in `watched`
 *   AF  it carried into bit 4, if that is set in `watched` */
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

DC_INLINE uint32_t dc_sign_bit(unsigned size) {
    return UINT32_C(1) << (8 * size - 1);
}

DC_INLINE void dc_set_sum(dc_cpu *cpu, uint32_t a, uint32_t b, uint32_t sum, uint32_t watched) {
    cpu->addends[0] = a;
    cpu->addends[1] = b;
    cpu->sum = sum;
    cpu->watched = watched;
}

DC_INLINE void dc_set_overflow_and_aux(dc_cpu *cpu, bool overflow, bool aux) {
    dc_set_sum(cpu, 0, 0, UINT32_MAX, (overflow ? dc_sign_bit(4) : 0) | (aux ? DC_FLAG_AF : 0));
}

DC_INLINE bool dc_aux(const dc_cpu *cpu) {
    return (cpu->addends[0] ^ cpu->addends[1] ^ cpu->sum) & cpu->watched & DC_FLAG_AF;
}

DC_INLINE bool dc_holds(const dc_cpu *cpu, unsigned test) {
    const bool overflow = (cpu->sum ^ cpu->addends[0]) & (cpu->sum ^ cpu->addends[1]) &
                          cpu->watched & ~(uint32_t)DC_FLAG_AF;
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
