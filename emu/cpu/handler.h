/* What the specialised handlers are made from. A handler runs a meaning from cpu/common.h with a
 * constant shape. Where its memory is not plain, it leaves the whole instruction to the general
 * handler, so it needs no calls of its own. */
#ifndef DC_CPU_HANDLER_H
#define DC_CPU_HANDLER_H

#include "cpu/blocks.h"
#include "cpu/common.h"
#include "cpu/onward.h"

/* The meanings that have specialised handlers. */
typedef enum dc_family {
    DC_FAMILY_none,
    DC_FAMILY_alu,
    DC_FAMILY_unary,
    DC_FAMILY_shift,
    DC_FAMILY_double_shift,
    DC_FAMILY_move,
    DC_FAMILY_exchange,
    DC_FAMILY_lea,
    DC_FAMILY_multiply,
    DC_FAMILY_multiply_into,
    DC_FAMILY_push,
    DC_FAMILY_pop,
    DC_FAMILY_in,
    DC_FAMILY_out,
    DC_FAMILY_string_move
} dc_family;

/* One number for a family and a shape, to switch on. */
#define DC_FORM(family, variant, dst, src, size, src_size)                                         \
    (((((((family)*16 + (variant)) * 8 + (dst)) * 8 + (src)) * 8 + (size)) * 8) + (src_size))

/* A lean handler leaves work out: if it has a memory operand, the index of the address, which has
 * none; otherwise the flags, which nothing reads. */
#define DC_SHAPE(variant_, dst_, src_, size_, src_size_, lean)                                     \
    ((dc_shape){.variant = (variant_),                                                             \
                .dst = DC_##dst_,                                                                  \
                .src = DC_##src_,                                                                  \
                .size = (size_),                                                                   \
                .src_size = (src_size_),                                                           \
                .flags = !(lean) || DC_##dst_ == DC_MEM || DC_##src_ == DC_MEM,                    \
                .read = DC_PLAIN,                                                                  \
                .write = DC_PLAIN,                                                                 \
                .offset = dc_offset_with(&m->cpu, op, !(lean))})

/* For lists of forms: F with each size of both operands. */
#define DC_WIDE_SIZES(F, family, variant, dst, src, last)                                          \
    F(family, variant, dst, src, 2, 2, last) F(family, variant, dst, src, 4, 4, last)
#define DC_ALL_SIZES(F, family, variant, dst, src, last)                                           \
    F(family, variant, dst, src, 1, 1, last) DC_WIDE_SIZES(F, family, variant, dst, src, last)

DC_INLINE bool dc_plain_to_push(const dc_machine *m, unsigned size) {
    return dc_plain_to_write(m, DC_SS, dc_push_offset(&m->cpu, size), size);
}

DC_INLINE bool dc_plain_to_pop(const dc_machine *m, unsigned size) {
    return dc_plain_to_read(m, DC_SS, dc_word(&m->cpu, DC_SP), size);
}

/* Whether all of an instruction's accesses are plain. */
DC_INLINE bool dc_all_plain(const dc_machine *m, const dc_op *op, dc_family family, dc_shape s) {
    if (family == DC_FAMILY_string_move) {
        return (s.variant == DC_STOS ||
                dc_plain_to_read(m, op->segment, dc_string_offset(&m->cpu, op, DC_SI), s.size)) &&
               (s.variant == DC_LODS ||
                dc_plain_to_write(m, DC_ES, dc_string_offset(&m->cpu, op, DC_DI), s.size));
    }
    if ((family == DC_FAMILY_push && !dc_plain_to_push(m, s.size)) ||
        (family == DC_FAMILY_pop && !dc_plain_to_pop(m, s.size))) {
        return false;
    }
    if (s.dst == DC_MEM) {
        const bool only_read = family == DC_FAMILY_push || family == DC_FAMILY_multiply ||
                               (family == DC_FAMILY_alu && s.variant >= DC_CMP);
        return only_read ? dc_plain_to_read(m, op->segment, s.offset, s.size)
                         : dc_plain_to_write(m, op->segment, s.offset, s.size);
    }
    return s.src != DC_MEM || family == DC_FAMILY_lea ||
           dc_plain_to_read(m, op->segment, s.offset, s.src_size);
}

/* For a handler whose memory is not of its kind. A move changes over to its other handler, since
 * the next time will probably be like this one. */
__attribute__((cold)) dc_handler dc_run_missed;

/* One handler for two ops, which saves a dispatch. The first works on registers alone, and leaves
 * its flags out; the second must never change its handler. A list of pairs ends with a blank. */
typedef struct dc_pair {
    unsigned first; /* its form */
    dc_handler *second;
    dc_handler *both;
} dc_pair;

/* clang-format off */
#define DC_DEFINE_PAIR(family, variant, src, size, src_size, second) \
    static __attribute__((flatten)) void \
    family##size##_then_##second(dc_machine *m, dc_op *op, dc_tally tally) { \
        dc_do_##family(m, op, DC_SHAPE(variant, REG, src, size, src_size, true)); \
        second(m, op + 1, tally); \
    }
#define DC_LIST_PAIR(family, variant, src, size, src_size, second) \
    {DC_FORM(DC_FAMILY_##family, variant, DC_REG, DC_##src, size, src_size), second, \
     family##size##_then_##second},
/* clang-format on */

extern const dc_pair dc_data_pairs[];   /* a register is copied, and then worked on */
extern const dc_pair dc_device_pairs[]; /* a constant is loaded, and then a port used */
extern const dc_pair dc_jump_pairs[];   /* a register is stepped, and then a loop closed */

/* Each of these returns NULL where it has no handler for the op. */

/* cpu/special.c: instructions that work on data. */
dc_handler *dc_data_handler(unsigned form, bool lean);

/* cpu/devices.c: instructions that use a port or video memory. */
dc_handler *dc_device_handler(unsigned form, bool lean);

/* cpu/chain.c: jumps that lead straight into the next block; and an instruction together with the
 * conditional jump after it. */
dc_handler *dc_jump_handler(const dc_machine *m, const dc_op *op);
dc_handler *dc_fused_handler(unsigned form, unsigned condition);
dc_handler dc_run_block_end;
dc_handler dc_run_arrival; /* goes on at CS:IP, where the op has just jumped */

/* cpu/direct.c: some of the instructions that are in no family. */
dc_handler *dc_direct_handler(const dc_machine *m, const dc_op *op);

#endif
