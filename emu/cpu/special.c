/* Specialised handlers for the common instructions that work on data. */
#include "cpu/handler.h"

/* clang-format off */
/* The list of forms. F takes: family, variant, the two operands' kinds, their sizes, and whether
 * the flags are set. */
#define BYTE_REG(F, family, variant, src, src_size, flags) \
    F(family, variant, REG, src, 1, src_size, flags) F(family, variant, HIGH, src, 1, src_size, flags)
#define BYTE_MEM(F, family, variant, src, src_size, flags) \
    F(family, variant, MEM, src, 1, src_size, flags)
#define BYTE_NONE(F, family, variant, src, src_size, flags) \
    F(family, variant, NONE, src, 1, src_size, flags)
#define SIZES(F, family, variant, dst, src, flags) \
    BYTE_##dst(F, family, variant, src, 1, flags) WIDE(F, family, variant, dst, src, flags)
#define WIDE(F, family, variant, dst, src, flags) \
    F(family, variant, dst, src, 2, 2, flags) F(family, variant, dst, src, 4, 4, flags)
#define ONE_OPERAND(F, family, variant, dst, flags) \
    BYTE_##dst(F, family, variant, NONE, 0, flags) F(family, variant, dst, NONE, 2, 0, flags) \
    F(family, variant, dst, NONE, 4, 0, flags)

#define TWO_OPERANDS(F, family, variant) \
    SIZES(F, family, variant, REG, REG, 1) SIZES(F, family, variant, REG, IMM, 1) \
    SIZES(F, family, variant, REG, MEM, 1) SIZES(F, family, variant, MEM, REG, 1) \
    SIZES(F, family, variant, MEM, IMM, 1)
#define ALU(F, operation) \
    TWO_OPERANDS(F, alu, operation) \
    SIZES(F, alu, operation, REG, REG, 0) SIZES(F, alu, operation, REG, IMM, 0)
#define UNARY(F, operation) \
    ONE_OPERAND(F, unary, operation, REG, 1) ONE_OPERAND(F, unary, operation, REG, 0) \
    ONE_OPERAND(F, unary, operation, MEM, 1)
#define SHIFT_BY(F, operation, count, flags) \
    BYTE_REG(F, shift, operation, count, 1, flags) F(shift, operation, REG, count, 2, 1, flags) \
    F(shift, operation, REG, count, 4, 1, flags)
#define SHIFT(F, operation) \
    SHIFT_BY(F, operation, IMM, 1) SHIFT_BY(F, operation, IMM, 0) \
    SHIFT_BY(F, operation, REG, 1) SHIFT_BY(F, operation, REG, 0)
#define EXTEND(F, sign, src) \
    F(move, sign, REG, src, 2, 1, 1) F(move, sign, REG, src, 4, 1, 1) \
    F(move, sign, REG, src, 4, 2, 1)
#define STACK(F, family, operand) \
    F(family, 0, operand, NONE, 2, 0, 1) F(family, 0, operand, NONE, 4, 0, 1)

#define FORMS(F) \
    ALU(F, DC_ADD) ALU(F, DC_OR) ALU(F, DC_AND) ALU(F, DC_SUB) ALU(F, DC_XOR) \
    TWO_OPERANDS(F, alu, DC_ADC) TWO_OPERANDS(F, alu, DC_SBB) \
    TWO_OPERANDS(F, alu, DC_CMP) TWO_OPERANDS(F, alu, DC_TEST) \
    UNARY(F, DC_INC) UNARY(F, DC_DEC) \
    ONE_OPERAND(F, unary, DC_NOT, REG, 1) ONE_OPERAND(F, unary, DC_NEG, REG, 1) \
    SHIFT(F, DC_SHL) SHIFT(F, DC_SHR) SHIFT(F, DC_SAR) \
    SHIFT_BY(F, DC_ROL, IMM, 1) SHIFT_BY(F, DC_ROR, IMM, 1) \
    SHIFT_BY(F, DC_RCL, IMM, 1) SHIFT_BY(F, DC_RCR, IMM, 1) \
    WIDE(F, double_shift, DC_UP, REG, REG, 1) WIDE(F, double_shift, DC_DOWN, REG, REG, 1) \
    TWO_OPERANDS(F, move, DC_UNSIGNED) \
    EXTEND(F, DC_UNSIGNED, REG) EXTEND(F, DC_UNSIGNED, MEM) \
    EXTEND(F, DC_SIGNED, REG) EXTEND(F, DC_SIGNED, MEM) \
    WIDE(F, exchange, 0, REG, REG, 1) WIDE(F, lea, 0, REG, MEM, 1) \
    ONE_OPERAND(F, multiply, DC_UNSIGNED, REG, 1) ONE_OPERAND(F, multiply, DC_UNSIGNED, MEM, 1) \
    ONE_OPERAND(F, multiply, DC_SIGNED, REG, 1) ONE_OPERAND(F, multiply, DC_SIGNED, MEM, 1) \
    WIDE(F, multiply_into, 0, REG, REG, 1) WIDE(F, multiply_into, 0, REG, MEM, 1) \
    WIDE(F, multiply_into, 1, REG, REG, 1) WIDE(F, multiply_into, 1, REG, MEM, 1) \
    STACK(F, push, REG) STACK(F, push, IMM) STACK(F, push, MEM) STACK(F, pop, REG) \
    ONE_OPERAND(F, string_move, DC_MOVS, NONE, 1) ONE_OPERAND(F, string_move, DC_STOS, NONE, 1) \
    ONE_OPERAND(F, string_move, DC_LODS, NONE, 1)

#define DEFINE(family, variant, dst, src, size, src_size, flags) \
    static void family##_##variant##_##dst##size##_##src##src_size##_##flags(dc_machine *m, \
                                                                             dc_op *op) { \
        const dc_shape s = DC_SHAPE(variant, dst, src, size, src_size, flags); \
        if (DC_LIKELY(dc_all_plain(m, op, DC_FAMILY_##family, s))) { \
            dc_do_##family(m, op, s); \
            dc_run_next(m, op); \
        } else { \
            dc_run_missed(m, op); \
        } \
    }

#define CHOOSE(family, variant, dst, src, size, src_size, flags) \
    case DC_FORM(DC_FAMILY_##family, variant, DC_##dst, DC_##src, size, src_size) * 2 + (flags): \
        return family##_##variant##_##dst##size##_##src##src_size##_##flags;

FORMS(DEFINE)

dc_handler *dc_data_handler(unsigned form, bool flags) {
    switch (form * 2 + flags) {
        FORMS(CHOOSE)
    default: return NULL;
    }
}
/* clang-format on */
