/* Handlers that carry execution from one cached block straight into the next. A block's table
 * clocks and its instructions are tallied only here, as it is left. */
#include "cpu/handler.h"
#include "cpu/meanings.h"
#include "cpu/step.h"

__attribute__((noinline)) void dc_run_general(dc_machine *m, dc_op *op, dc_tally tally) {
    dc_set_clock(m, op, tally);
    dc_count_up(m, tally + op->count - 1);
    dc_begin_instruction(m, op);
    op->meaning(m, op);
    if (dc_rest_fits(m, op)) {
        m->cpu.instructions -= op->count - 1U;
        dc_run_next(m, op, dc_retimed(m, op, 0));
    } else {
        m->cpu.instructions++;
    }
}

void dc_run_missed(dc_machine *m, dc_op *op, dc_tally tally) {
    if (op->other != NULL) {
        dc_handler *missed = op->run;
        op->run = op->other;
        op->other = missed;
    }
    dc_run_general(m, op, tally);
}

static __attribute__((noinline)) void come_back(dc_machine *m, dc_op *op, dc_tally tally,
                                                uint16_t target) {
    m->cpu.clock = dc_block_clock(m, tally);
    dc_count_up(m, tally);
    m->cpu.ip = target;
    m->cpu.jumped = op->meaning != NULL;
}

/* Goes back to the main loop, having linked the jump if its target is cached by now. */
static __attribute__((noinline)) void link_and_come_back(dc_machine *m, dc_op *op, dc_tally tally) {
    dc_block *block = dc_block_find(m, (uint16_t)op->immediate);
    op->link = block != NULL ? block : m->context.blocks->nowhere;
    come_back(m, op, tally, (uint16_t)op->immediate);
}

DC_INLINE void follow_link(dc_machine *m, dc_op *op, dc_tally tally, bool jumped) {
    dc_block *block = op->link;
    tally += op->toll;
    if (DC_LIKELY(tally >= block->enough)) {
        block->ops[0].run(m, block->ops, tally + (jumped ? block->refill : 0));
    } else {
        link_and_come_back(m, op, tally);
    }
}

/* For a jump whose target varies. */
DC_INLINE void arrive(dc_machine *m, dc_op *op, dc_tally tally, uint16_t target) {
    dc_block *block = dc_block_find(m, target);
    tally += op->toll;
    if (DC_LIKELY(block != NULL && tally >= block->enough)) {
        block->ops[0].run(m, block->ops, tally + block->refill);
    } else {
        come_back(m, op, tally, target);
    }
}

void dc_run_arrival(dc_machine *m, dc_op *op, dc_tally tally) {
    arrive(m, op, tally, m->cpu.ip);
}

DC_INLINE void branch(dc_machine *m, dc_op *op, dc_tally tally, bool taken) {
    if (taken) {
        follow_link(m, op, tally, true);
    } else {
        dc_run_next(m, op, tally);
    }
}

void dc_run_block_end(dc_machine *m, dc_op *op, dc_tally tally) {
    follow_link(m, op, tally, false);
}

static void jump(dc_machine *m, dc_op *op, dc_tally tally) {
    branch(m, op, tally, true);
}

static void loop(dc_machine *m, dc_op *op, dc_tally tally) {
    branch(m, op, tally, dc_loop_goes_on(&m->cpu, op, DC_LOOP));
}

DC_INLINE void jump_if(dc_machine *m, dc_op *op, dc_tally tally, unsigned condition) {
    branch(m, op, tally, dc_condition(&m->cpu, condition));
}

DC_INLINE void call(dc_machine *m, dc_op *op, dc_tally tally, unsigned size) {
    if (DC_LIKELY(dc_plain_to_push(m, size))) {
        dc_push(m, DC_PLAIN, size, op->next_ip);
        branch(m, op, tally, true);
    } else {
        dc_run_general(m, op, tally);
    }
}

DC_INLINE void return_near(dc_machine *m, dc_op *op, dc_tally tally, unsigned size) {
    const uint32_t target = DC_LIKELY(dc_plain_to_pop(m, size))
                                ? dc_read(m, DC_PLAIN, DC_SS, dc_word(&m->cpu, DC_SP), size)
                                : UINT32_MAX;
    if (DC_LIKELY(target <= UINT16_MAX)) {
        dc_pop(m, DC_PLAIN, size);
        dc_drop_arguments(&m->cpu, op);
        arrive(m, op, tally, (uint16_t)target);
    } else {
        dc_run_general(m, op, tally);
    }
}

/* clang-format off */
#define WITH(function, constant) \
    static void function##_##constant(dc_machine *m, dc_op *op, dc_tally tally) { \
        function(m, op, tally, constant); \
    }

WITH(call, 2) WITH(call, 4) WITH(return_near, 2) WITH(return_near, 4)
#define CONDITIONS(F) \
    F(0) F(1) F(2) F(3) F(4) F(5) F(6) F(7) F(8) F(9) F(10) F(11) F(12) F(13) F(14) F(15)
#define DEFINE_JUMP(condition) WITH(jump_if, condition)
#define NAME_JUMP(condition) jump_if_##condition,

CONDITIONS(DEFINE_JUMP)
static dc_handler *const jumps_if[] = {CONDITIONS(NAME_JUMP)};

/* The instructions that are fused with a jump. F takes: family, variant, the two operands' kinds,
 * their sizes, and the jump's test. */
#define COMPARE_FOR(F, dst, src, test) DC_ALL_SIZES(F, alu, DC_CMP, dst, src, test)
#define COMPARE(F, dst, src) \
    COMPARE_FOR(F, dst, src, DC_BELOW) COMPARE_FOR(F, dst, src, DC_EQUAL) \
    COMPARE_FOR(F, dst, src, DC_BELOW_OR_EQUAL) COMPARE_FOR(F, dst, src, DC_LESS) \
    COMPARE_FOR(F, dst, src, DC_LESS_OR_EQUAL)
#define ALU(F, variant, src, test) DC_ALL_SIZES(F, alu, variant, REG, src, test)
#define COUNT(F, variant, test) \
    F(unary, variant, REG, NONE, 1, 0, test) F(unary, variant, REG, NONE, 2, 0, test) \
    F(unary, variant, REG, NONE, 4, 0, test)
#define FUSED(F) \
    COMPARE(F, REG, REG) COMPARE(F, REG, IMM) COMPARE(F, MEM, IMM) \
    ALU(F, DC_TEST, REG, DC_EQUAL) ALU(F, DC_TEST, IMM, DC_EQUAL) ALU(F, DC_TEST, REG, DC_SIGN) \
    ALU(F, DC_OR, REG, DC_EQUAL) ALU(F, DC_AND, IMM, DC_EQUAL) ALU(F, DC_SUB, IMM, DC_EQUAL) \
    COUNT(F, DC_DEC, DC_EQUAL) COUNT(F, DC_DEC, DC_SIGN) COUNT(F, DC_INC, DC_EQUAL)

#define DEFINE_ONE(family, variant, dst, src, size, src_size, test, opposite) \
    static void variant##_##dst##size##_##src##_##test##opposite(dc_machine *m, dc_op *op, \
                                                                dc_tally tally) { \
        const dc_shape s = DC_SHAPE(variant, dst, src, size, src_size, false); \
        if (DC_LIKELY(dc_all_plain(m, op, DC_FAMILY_##family, s))) { \
            dc_do_##family(m, op, s); \
            jump_if(m, op + 1, tally, (test) * 2 + (opposite)); \
        } else { \
            dc_run_missed(m, op, tally); \
        } \
    }
#define DEFINE(...) DEFINE_ONE(__VA_ARGS__, 0) DEFINE_ONE(__VA_ARGS__, 1)

#define CHOOSE(family, variant, dst, src, size, src_size, test) \
    case DC_FORM(DC_FAMILY_##family, variant, DC_##dst, DC_##src, size, src_size) * DC_TESTS + \
         (test): \
        return condition & 1 ? variant##_##dst##size##_##src##_##test##1 \
                             : variant##_##dst##size##_##src##_##test##0;

FUSED(DEFINE)

dc_handler *dc_fused_handler(unsigned form, unsigned condition) {
    switch (form * DC_TESTS + condition / 2) {
        FUSED(CHOOSE)
    default: return NULL;
    }
}

#define AFTER_STEP(F, size, second) F(unary, DC_INC, NONE, size, 0, second)
#define STEP_COMPARE(F, size, test) \
    AFTER_STEP(F, size, DC_CMP_REG##size##_REG_##test) \
    AFTER_STEP(F, size, DC_CMP_REG##size##_IMM_##test)
#define LOOP_ENDS(F, size) \
    STEP_COMPARE(F, size, DC_BELOW0) STEP_COMPARE(F, size, DC_BELOW_OR_EQUAL0) \
    STEP_COMPARE(F, size, DC_LESS0) STEP_COMPARE(F, size, DC_LESS_OR_EQUAL0) \
    STEP_COMPARE(F, size, DC_EQUAL1) AFTER_STEP(F, size, DC_DEC_REG##size##_NONE_DC_EQUAL1)
#define PAIRS(F) LOOP_ENDS(F, 2) LOOP_ENDS(F, 4)

PAIRS(DC_DEFINE_PAIR)
const dc_pair dc_jump_pairs[] = {PAIRS(DC_LIST_PAIR) {0}};
/* clang-format on */

dc_handler *dc_jump_handler(const dc_machine *m, const dc_op *op) {
    if (op->meaning == dc_op_return && !dc_heard(m, DC_EVENT_RETURN)) {
        return op->size == 2 ? return_near_2 : return_near_4;
    }
    if (op->dst.kind != DC_IMM || op->immediate > UINT16_MAX) {
        return NULL;
    }
    if (op->meaning == dc_op_call && !dc_heard(m, DC_EVENT_CALL)) {
        return op->size == 2 ? call_2 : call_4;
    }
    if (op->meaning == dc_op_loop && op->variant == DC_LOOP) {
        return loop;
    }
    return op->meaning == dc_op_jump_if ? jumps_if[op->variant]
           : op->meaning == dc_op_jump  ? jump
                                        : NULL;
}
