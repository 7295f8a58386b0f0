/* Specialised handlers for the common instructions that work on data. */
#include "cpu/handler.h"

/* A multiplication's clocks depend on its operand. */
DC_INLINE bool takes_more_clocks(dc_family family) {
    return family == DC_FAMILY_multiply || family == DC_FAMILY_multiply_into;
}

/* clang-format off */
/* The list of forms. F takes: family, variant, the two operands' kinds, their sizes, and whether
 * the handler is lean. */
#define BYTE_REG(F, family, variant, src, src_size, lean) \
    F(family, variant, REG, src, 1, src_size, lean) F(family, variant, HIGH, src, 1, src_size, lean)
#define BYTE_MEM(F, family, variant, src, src_size, lean) \
    F(family, variant, MEM, src, 1, src_size, lean)
#define BYTE_NONE(F, family, variant, src, src_size, lean) \
    F(family, variant, NONE, src, 1, src_size, lean)
#define SIZES(F, family, variant, dst, src, lean) \
    BYTE_##dst(F, family, variant, src, 1, lean) DC_WIDE_SIZES(F, family, variant, dst, src, lean)
#define ONE_OPERAND(F, family, variant, dst, lean) \
    BYTE_##dst(F, family, variant, NONE, 0, lean) F(family, variant, dst, NONE, 2, 0, lean) \
    F(family, variant, dst, NONE, 4, 0, lean)

#define IN_REGISTERS(F, family, variant, lean) \
    SIZES(F, family, variant, REG, REG, lean) SIZES(F, family, variant, REG, IMM, lean)
#define IN_MEMORY(F, family, variant, lean) \
    SIZES(F, family, variant, REG, MEM, lean) SIZES(F, family, variant, MEM, REG, lean) \
    SIZES(F, family, variant, MEM, IMM, lean)
#define TWO_OPERANDS(F, family, variant) \
    IN_REGISTERS(F, family, variant, 0) IN_MEMORY(F, family, variant, 0)
#define ALU(F, operation) TWO_OPERANDS(F, alu, operation) IN_REGISTERS(F, alu, operation, 1)
#define UNARY(F, operation) \
    ONE_OPERAND(F, unary, operation, REG, 0) ONE_OPERAND(F, unary, operation, REG, 1) \
    ONE_OPERAND(F, unary, operation, MEM, 0)
#define SHIFT_BY(F, operation, count, lean) \
    BYTE_REG(F, shift, operation, count, 1, lean) F(shift, operation, REG, count, 2, 1, lean) \
    F(shift, operation, REG, count, 4, 1, lean)
#define SHIFT_IN_MEMORY(F, operation) \
    F(shift, operation, MEM, IMM, 1, 1, 0) F(shift, operation, MEM, IMM, 2, 1, 0) \
    F(shift, operation, MEM, IMM, 4, 1, 0)
#define SHIFT(F, operation) \
    SHIFT_BY(F, operation, IMM, 0) SHIFT_BY(F, operation, IMM, 1) \
    SHIFT_BY(F, operation, REG, 0) SHIFT_BY(F, operation, REG, 1) SHIFT_IN_MEMORY(F, operation)
#define ROTATE(F, operation) \
    SHIFT_BY(F, operation, IMM, 0) SHIFT_BY(F, operation, REG, 0) SHIFT_IN_MEMORY(F, operation)
#define EXTEND_FROM(F, sign, src, lean) \
    F(move, sign, REG, src, 2, 1, lean) F(move, sign, REG, src, 4, 1, lean) \
    F(move, sign, REG, src, 4, 2, lean)
#define EXTEND(F, sign) \
    EXTEND_FROM(F, sign, REG, 0) EXTEND_FROM(F, sign, MEM, 0) EXTEND_FROM(F, sign, MEM, 1)
#define WIDE(F, family, variant, src) DC_WIDE_SIZES(F, family, variant, REG, src, 0)
#define STACK(F, family, operand) \
    F(family, 0, operand, NONE, 2, 0, 0) F(family, 0, operand, NONE, 4, 0, 0)

#define FORMS(F) \
    ALU(F, DC_ADD) ALU(F, DC_OR) ALU(F, DC_AND) ALU(F, DC_SUB) ALU(F, DC_XOR) \
    TWO_OPERANDS(F, alu, DC_ADC) TWO_OPERANDS(F, alu, DC_SBB) \
    TWO_OPERANDS(F, alu, DC_CMP) TWO_OPERANDS(F, alu, DC_TEST) \
    UNARY(F, DC_INC) UNARY(F, DC_DEC) \
    ONE_OPERAND(F, unary, DC_NOT, REG, 0) ONE_OPERAND(F, unary, DC_NEG, REG, 0) \
    SHIFT(F, DC_SHL) SHIFT(F, DC_SHR) SHIFT(F, DC_SAR) \
    ROTATE(F, DC_ROL) ROTATE(F, DC_ROR) ROTATE(F, DC_RCL) ROTATE(F, DC_RCR) \
    WIDE(F, double_shift, DC_UP, REG) WIDE(F, double_shift, DC_DOWN, REG) \
    TWO_OPERANDS(F, move, DC_UNSIGNED) IN_MEMORY(F, move, DC_UNSIGNED, 1) \
    EXTEND(F, DC_UNSIGNED) EXTEND(F, DC_SIGNED) \
    WIDE(F, exchange, 0, REG) WIDE(F, lea, 0, MEM) \
    ONE_OPERAND(F, multiply, DC_UNSIGNED, REG, 0) ONE_OPERAND(F, multiply, DC_UNSIGNED, MEM, 0) \
    ONE_OPERAND(F, multiply, DC_SIGNED, REG, 0) ONE_OPERAND(F, multiply, DC_SIGNED, MEM, 0) \
    WIDE(F, multiply_into, 0, REG) WIDE(F, multiply_into, 0, MEM) \
    WIDE(F, multiply_into, 1, REG) WIDE(F, multiply_into, 1, MEM) \
    STACK(F, push, REG) STACK(F, push, IMM) STACK(F, push, MEM) STACK(F, pop, REG) \
    ONE_OPERAND(F, string_move, DC_MOVS, NONE, 0) ONE_OPERAND(F, string_move, DC_STOS, NONE, 0) \
    ONE_OPERAND(F, string_move, DC_LODS, NONE, 0)

#define DEFINE(family, variant, dst, src, size, src_size, lean) \
    static void family##_##variant##_##dst##size##_##src##src_size##_##lean( \
        dc_machine *m, dc_op *op, dc_tally tally) { \
        const dc_shape s = DC_SHAPE(variant, dst, src, size, src_size, lean); \
        if (DC_UNLIKELY(!dc_all_plain(m, op, DC_FAMILY_##family, s))) { \
            dc_run_missed(m, op, tally); \
        } else if (takes_more_clocks(DC_FAMILY_##family)) { \
            dc_set_clock(m, op, tally); \
            dc_do_##family(m, op, s); \
            dc_go_on(m, op, tally); \
        } else { \
            dc_do_##family(m, op, s); \
            dc_run_next(m, op, tally); \
        } \
    }

#define CHOOSE(family, variant, dst, src, size, src_size, lean) \
    case DC_FORM(DC_FAMILY_##family, variant, DC_##dst, DC_##src, size, src_size) * 2 + (lean): \
        return family##_##variant##_##dst##size##_##src##src_size##_##lean;

FORMS(DEFINE)

dc_handler *dc_data_handler(unsigned form, bool lean) {
    switch (form * 2 + lean) {
        FORMS(CHOOSE)
    default: return NULL;
    }
}

#define AFTER_COPY(F, copied, second) F(move, DC_UNSIGNED, REG, copied, copied, second)
#define AFTER_COPIES(F, name, src, byte, word, dword, lean) \
    AFTER_COPY(F, 2, name##_REG1_##src##byte##_##lean) \
    AFTER_COPY(F, 2, name##_REG2_##src##word##_##lean) \
    AFTER_COPY(F, 4, name##_REG4_##src##dword##_##lean)
#define COPY_ALU(F, name) \
    AFTER_COPIES(F, name, REG, 1, 2, 4, 0) AFTER_COPIES(F, name, REG, 1, 2, 4, 1) \
    AFTER_COPIES(F, name, IMM, 1, 2, 4, 0) AFTER_COPIES(F, name, IMM, 1, 2, 4, 1)
#define COPY_SHIFT(F, name) \
    AFTER_COPIES(F, name, IMM, 1, 1, 1, 0) AFTER_COPIES(F, name, IMM, 1, 1, 1, 1)
#define PAIRS(F) \
    COPY_ALU(F, alu_DC_ADD) COPY_ALU(F, alu_DC_SUB) COPY_ALU(F, alu_DC_AND) \
    COPY_ALU(F, alu_DC_OR) COPY_ALU(F, alu_DC_XOR) \
    COPY_SHIFT(F, shift_DC_SHL) COPY_SHIFT(F, shift_DC_SHR) COPY_SHIFT(F, shift_DC_SAR)

PAIRS(DC_DEFINE_PAIR)
const dc_pair dc_data_pairs[] = {PAIRS(DC_LIST_PAIR) {0}};
/* clang-format on */
