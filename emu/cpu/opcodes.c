/* The opcode map. Clocks are the real-mode figures of Intel's 80386 Programmer's Reference Manual;
 * where they depend on the data, this is the least and the meaning adds the rest. */
#include "cpu/opcodes.h"

#include "cpu/common.h"
#include "cpu/meanings.h"

/* clang-format off */
#define ROW(name, variant_, dst_, src_, clocks_, memory_, attributes_, third_) \
    {dc_op_##name, variant_, dst_, src_, clocks_, memory_, attributes_, third_, NULL}
#define OP(name, variant, dst, src, clocks, memory) \
    ROW(name, variant, dst, src, clocks, memory, 0, NO)
#define LOCKS(name, variant, dst, src, clocks, memory) \
    ROW(name, variant, dst, src, clocks, memory, DC_LOCKABLE, NO)
#define ENDS(name, dst, clocks, memory) ROW(name, 0, dst, NO, clocks, memory, DC_ENDS, NO)
#define BARE(name, variant, clocks) OP(name, variant, NO, NO, clocks, 0)
#define GROUP(entries) {.group = (entries)}

#define EIGHT(first, ...) \
    [first] = __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, \
              __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__

#define CONDITIONS(first, ROW_FOR) \
    [first] = ROW_FOR(0), ROW_FOR(1), ROW_FOR(2), ROW_FOR(3), ROW_FOR(4), ROW_FOR(5), ROW_FOR(6), \
    ROW_FOR(7), ROW_FOR(8), ROW_FOR(9), ROW_FOR(10), ROW_FOR(11), ROW_FOR(12), ROW_FOR(13), \
    ROW_FOR(14), ROW_FOR(15)
#define SHORT_JUMP(condition) OP(jump_if, condition, Jb, NO, 3, 0)
#define NEAR_JUMP(condition) OP(jump_if, condition, Jv, NO, 3, 0)
#define SET(condition) OP(set, condition, Eb, NO, 4, 5)

#define ALU_FORMS(operation, TO_RM, to_memory) \
    [(operation) * 8] = \
    TO_RM(alu, operation, Eb, Gb, 2, to_memory), TO_RM(alu, operation, Ev, Gv, 2, to_memory), \
    OP(alu, operation, Gb, Eb, 2, 6), OP(alu, operation, Gv, Ev, 2, 6), \
    OP(alu, operation, AL, Ib, 2, 0), OP(alu, operation, Av, Iv, 2, 0)

#define ALU_GROUP(dst, src) { \
    LOCKS(alu, DC_ADD, dst, src, 2, 7), LOCKS(alu, DC_OR, dst, src, 2, 7), \
    LOCKS(alu, DC_ADC, dst, src, 2, 7), LOCKS(alu, DC_SBB, dst, src, 2, 7), \
    LOCKS(alu, DC_AND, dst, src, 2, 7), LOCKS(alu, DC_SUB, dst, src, 2, 7), \
    LOCKS(alu, DC_XOR, dst, src, 2, 7), OP(alu, DC_CMP, dst, src, 2, 5)}

#define SHIFT_GROUP(dst, count) { \
    OP(shift, DC_ROL, dst, count, 3, 7), OP(shift, DC_ROR, dst, count, 3, 7), \
    OP(shift, DC_RCL, dst, count, 9, 10), OP(shift, DC_RCR, dst, count, 9, 10), \
    OP(shift, DC_SHL, dst, count, 3, 7), OP(shift, DC_SHR, dst, count, 3, 7), \
    OP(shift, DC_SAL, dst, count, 3, 7), OP(shift, DC_SAR, dst, count, 3, 7)}

#define UNARY_GROUP(dst, immediate) { \
    OP(alu, DC_TEST, dst, immediate, 2, 5), OP(alu, DC_TEST, dst, immediate, 2, 5), \
    LOCKS(unary, DC_NOT, dst, NO, 2, 6), LOCKS(unary, DC_NEG, dst, NO, 2, 6), \
    OP(multiply, DC_UNSIGNED, dst, NO, 9, 12), OP(multiply, DC_SIGNED, dst, NO, 9, 12), \
    OP(divide, DC_UNSIGNED, dst, NO, 14, 17), OP(divide, DC_SIGNED, dst, NO, 19, 22)}

#define STRING(operation, clocks) \
    OP(string, operation, Xb, NO, clocks, 0), OP(string, operation, Xv, NO, clocks, 0)
#define ESCAPE(low_bits) OP(escape, low_bits, Ev, MODRM, 1, 1)

static const dc_opcode alu_byte[8] = ALU_GROUP(Eb, Ib);
static const dc_opcode alu_full[8] = ALU_GROUP(Ev, Iv);
static const dc_opcode alu_short[8] = ALU_GROUP(Ev, Is);
static const dc_opcode shift_byte_n[8] = SHIFT_GROUP(Eb, Ib);
static const dc_opcode shift_full_n[8] = SHIFT_GROUP(Ev, Ib);
static const dc_opcode shift_byte_1[8] = SHIFT_GROUP(Eb, ONE);
static const dc_opcode shift_full_1[8] = SHIFT_GROUP(Ev, ONE);
static const dc_opcode shift_byte_cl[8] = SHIFT_GROUP(Eb, CL);
static const dc_opcode shift_full_cl[8] = SHIFT_GROUP(Ev, CL);
static const dc_opcode unary_byte[8] = UNARY_GROUP(Eb, Ib);
static const dc_opcode unary_full[8] = UNARY_GROUP(Ev, Iv);
static const dc_opcode pop_group[8] = {OP(pop, 0, Ev, NO, 4, 5)};
static const dc_opcode move_byte[8] = {OP(move, DC_UNSIGNED, Eb, Ib, 2, 2)};
static const dc_opcode move_full[8] = {OP(move, DC_UNSIGNED, Ev, Iv, 2, 2)};

static const dc_opcode step_byte[8] = {
    LOCKS(unary, DC_INC, Eb, NO, 2, 6), LOCKS(unary, DC_DEC, Eb, NO, 2, 6)};

static const dc_opcode indirect[8] = {
    LOCKS(unary, DC_INC, Ev, NO, 2, 6), LOCKS(unary, DC_DEC, Ev, NO, 2, 6),
    ENDS(call, Ev, 7, 10), ENDS(call_far, Mv, 0, 22),
    ENDS(jump, Ev, 7, 10), ENDS(jump_far, Mv, 0, 17),
    OP(push, 0, Ev, NO, 2, 5)};

static const dc_opcode system_group[8] = {
    OP(store_table, DC_GDT, Mv, NO, 0, 9), OP(store_table, DC_IDT, Mv, NO, 0, 9),
    OP(load_table, DC_GDT, Mv, NO, 0, 11), OP(load_table, DC_IDT, Mv, NO, 0, 11),
    OP(smsw, 0, Es, NO, 2, 3),
    [6] = OP(lmsw, 0, Ew, NO, 10, 13)};

static const dc_opcode bit_group[8] = {
    [4] = OP(bit_test, DC_BT, Ev, Ib, 3, 6), LOCKS(bit_test, DC_BTS, Ev, Ib, 6, 8),
    LOCKS(bit_test, DC_BTR, Ev, Ib, 6, 8), LOCKS(bit_test, DC_BTC, Ev, Ib, 6, 8)};

const dc_opcode dc_opcodes[256] = {
    ALU_FORMS(DC_ADD, LOCKS, 7), BARE(push_segment, DC_ES, 2), BARE(pop_segment, DC_ES, 7),
    ALU_FORMS(DC_OR, LOCKS, 7), BARE(push_segment, DC_CS, 2),
    ALU_FORMS(DC_ADC, LOCKS, 7), BARE(push_segment, DC_SS, 2), BARE(pop_segment, DC_SS, 7),
    ALU_FORMS(DC_SBB, LOCKS, 7), BARE(push_segment, DC_DS, 2), BARE(pop_segment, DC_DS, 7),
    ALU_FORMS(DC_AND, LOCKS, 7), [0x27] = BARE(decimal_adjust, DC_UP, 4),
    ALU_FORMS(DC_SUB, LOCKS, 7), [0x2F] = BARE(decimal_adjust, DC_DOWN, 4),
    ALU_FORMS(DC_XOR, LOCKS, 7), [0x37] = BARE(ascii_adjust, DC_UP, 4),
    ALU_FORMS(DC_CMP, OP, 5), [0x3F] = BARE(ascii_adjust, DC_DOWN, 4),
    EIGHT(0x40, OP(unary, DC_INC, Zv, NO, 2, 0)),
    EIGHT(0x48, OP(unary, DC_DEC, Zv, NO, 2, 0)),
    EIGHT(0x50, OP(push, 0, Zv, NO, 2, 0)),
    EIGHT(0x58, OP(pop, 0, Zv, NO, 4, 0)),
    [0x60] = BARE(push_all, 0, 18), BARE(pop_all, 0, 24), OP(bound, 0, Gv, Mv, 0, 10),
    [0x68] = OP(push, 0, Iv, NO, 2, 0), ROW(multiply_into, 1, Gv, Ev, 9, 12, 0, Iv),
    [0x6A] = OP(push, 0, Is, NO, 2, 0), ROW(multiply_into, 1, Gv, Ev, 9, 12, 0, Is),
    [0x6C] = STRING(DC_INS, 15), STRING(DC_OUTS, 14),
    CONDITIONS(0x70, SHORT_JUMP),
    [0x80] = GROUP(alu_byte), GROUP(alu_full), GROUP(alu_byte), GROUP(alu_short),
    [0x84] = OP(alu, DC_TEST, Eb, Gb, 2, 5), OP(alu, DC_TEST, Ev, Gv, 2, 5),
    [0x86] = LOCKS(exchange, 0, Eb, Gb, 3, 5), LOCKS(exchange, 0, Ev, Gv, 3, 5),
    [0x88] = OP(move, DC_UNSIGNED, Eb, Gb, 2, 2), OP(move, DC_UNSIGNED, Ev, Gv, 2, 2),
    [0x8A] = OP(move, DC_UNSIGNED, Gb, Eb, 2, 4), OP(move, DC_UNSIGNED, Gv, Ev, 2, 4),
    [0x8C] = OP(from_segment, 0, Es, Gn, 2, 2), OP(lea, 0, Gv, Mv, 0, 2),
    [0x8E] = OP(to_segment, 0, Gn, Ew, 2, 5), GROUP(pop_group),
    EIGHT(0x90, OP(exchange, 0, Zv, Av, 3, 0)),
    [0x98] = BARE(widen, 0, 3), BARE(widen_to_pair, 0, 2),
    [0x9A] = ROW(call_far, 0, Iv, NO, 17, 0, DC_ENDS, SECOND_Iw), BARE(wait, 0, 6),
    [0x9C] = BARE(pushf, 0, 4), BARE(popf, 0, 5), BARE(sahf, 0, 3), BARE(lahf, 0, 2),
    [0xA0] = OP(move, DC_UNSIGNED, AL, Ob, 0, 4), OP(move, DC_UNSIGNED, Av, Ov, 0, 4),
    [0xA2] = OP(move, DC_UNSIGNED, Ob, AL, 0, 2), OP(move, DC_UNSIGNED, Ov, Av, 0, 2),
    [0xA4] = STRING(DC_MOVS, 7), STRING(DC_CMPS, 10),
    [0xA8] = OP(alu, DC_TEST, AL, Ib, 2, 0), OP(alu, DC_TEST, Av, Iv, 2, 0),
    [0xAA] = STRING(DC_STOS, 4), STRING(DC_LODS, 5), STRING(DC_SCAS, 7),
    EIGHT(0xB0, OP(move, DC_UNSIGNED, Zb, Ib, 2, 0)),
    EIGHT(0xB8, OP(move, DC_UNSIGNED, Zv, Iv, 2, 0)),
    [0xC0] = GROUP(shift_byte_n), GROUP(shift_full_n),
    [0xC2] = ENDS(return, Iw, 10, 0), ENDS(return, NO, 10, 0),
    [0xC4] = OP(load_pointer, DC_ES, Gv, Mv, 0, 7), OP(load_pointer, DC_DS, Gv, Mv, 0, 7),
    [0xC6] = GROUP(move_byte), GROUP(move_full),
    [0xC8] = ROW(enter, 0, Iw, NO, 10, 0, 0, SECOND_Ib), BARE(leave, 0, 4),
    [0xCA] = ENDS(return_far, Iw, 18, 0), ENDS(return_far, NO, 18, 0),
    [0xCC] = ENDS(int, THREE, 33, 0), ENDS(int, Ib, DC_INTERRUPT_CLOCKS, 0),
    [0xCE] = BARE(into, 0, 3), ENDS(iret, NO, 22, 0),
    [0xD0] = GROUP(shift_byte_1), GROUP(shift_full_1), GROUP(shift_byte_cl), GROUP(shift_full_cl),
    [0xD4] = OP(aam, 0, Ib, NO, 17, 0), OP(aad, 0, Ib, NO, 19, 0),
    [0xD6] = BARE(salc, 0, 3), BARE(xlat, 0, 5),
    [0xD8] = ESCAPE(0), ESCAPE(1), ESCAPE(2), ESCAPE(3), ESCAPE(4), ESCAPE(5), ESCAPE(6), ESCAPE(7),
    [0xE0] = OP(loop, DC_LOOPNE, Jb, NO, 11, 0), OP(loop, DC_LOOPE, Jb, NO, 11, 0),
    [0xE2] = OP(loop, DC_LOOP, Jb, NO, 11, 0), OP(jcxz, 0, Jb, NO, 5, 0),
    [0xE4] = OP(in, 0, AL, Ib, 12, 0), OP(in, 0, Av, Ib, 12, 0),
    [0xE6] = OP(out, 0, AL, Ib, 10, 0), OP(out, 0, Av, Ib, 10, 0),
    [0xE8] = ENDS(call, Jv, 7, 0), ENDS(jump, Jv, 7, 0),
    [0xEA] = ROW(jump_far, 0, Iv, NO, 12, 0, DC_ENDS, SECOND_Iw), ENDS(jump, Jb, 7, 0),
    [0xEC] = OP(in, 0, AL, DX, 13, 0), OP(in, 0, Av, DX, 13, 0),
    [0xEE] = OP(out, 0, AL, DX, 11, 0), OP(out, 0, Av, DX, 11, 0),
    [0xF1] = ENDS(int, ONE, 33, 0),
    [0xF4] = ENDS(halt, NO, 5, 0), BARE(flag, DC_CMC, 2), GROUP(unary_byte), GROUP(unary_full),
    [0xF8] = BARE(flag, DC_CLC, 2), BARE(flag, DC_STC, 2),
    [0xFA] = BARE(flag, DC_CLI, 3), BARE(flag, DC_STI, 3),
    [0xFC] = BARE(flag, DC_CLD, 2), BARE(flag, DC_STD, 2), GROUP(step_byte), GROUP(indirect),
};

const dc_opcode dc_opcodes_0f[256] = {
    [0x01] = GROUP(system_group),
    [0x06] = BARE(clts, 0, 5),
    [0x20] = OP(from_special, DC_CONTROL_REGISTERS, Rd, Gn, 6, 0),
    [0x21] = OP(from_special, DC_DEBUG_REGISTERS, Rd, Gn, 22, 0),
    [0x22] = OP(to_special, DC_CONTROL_REGISTERS, Rd, Gn, 10, 0),
    [0x23] = OP(to_special, DC_DEBUG_REGISTERS, Rd, Gn, 22, 0),
    [0x24] = OP(from_special, DC_TEST_REGISTERS, Rd, Gn, 12, 0),
    [0x26] = OP(to_special, DC_TEST_REGISTERS, Rd, Gn, 12, 0),
    CONDITIONS(0x80, NEAR_JUMP),
    CONDITIONS(0x90, SET),
    [0xA0] = BARE(push_segment, DC_FS, 2), BARE(pop_segment, DC_FS, 7),
    [0xA3] = OP(bit_test, DC_BT, Ev, Gv, 3, 12),
    [0xA4] = ROW(double_shift, DC_UP, Ev, Gv, 3, 7, 0, Ib),
    [0xA5] = ROW(double_shift, DC_UP, Ev, Gv, 3, 7, 0, CL),
    [0xA8] = BARE(push_segment, DC_GS, 2), BARE(pop_segment, DC_GS, 7),
    [0xAB] = LOCKS(bit_test, DC_BTS, Ev, Gv, 6, 13),
    [0xAC] = ROW(double_shift, DC_DOWN, Ev, Gv, 3, 7, 0, Ib),
    [0xAD] = ROW(double_shift, DC_DOWN, Ev, Gv, 3, 7, 0, CL),
    [0xAF] = OP(multiply_into, 0, Gv, Ev, 9, 12),
    [0xB2] = OP(load_pointer, DC_SS, Gv, Mv, 0, 7), LOCKS(bit_test, DC_BTR, Ev, Gv, 6, 13),
    [0xB4] = OP(load_pointer, DC_FS, Gv, Mv, 0, 7), OP(load_pointer, DC_GS, Gv, Mv, 0, 7),
    [0xB6] = OP(move, DC_UNSIGNED, Gv, Eb, 3, 6), OP(move, DC_UNSIGNED, Gv, Ew, 3, 6),
    [0xBA] = GROUP(bit_group), LOCKS(bit_test, DC_BTC, Ev, Gv, 6, 13),
    [0xBC] = OP(bit_scan, DC_UP, Gv, Ev, 10, 10), OP(bit_scan, DC_DOWN, Gv, Ev, 10, 10),
    [0xBE] = OP(move, DC_SIGNED, Gv, Eb, 3, 6), OP(move, DC_SIGNED, Gv, Ew, 3, 6),
    [0xFF] = ENDS(trap, Iw, 2, 0),
};
/* clang-format on */
