/* Handlers for instructions that are common in programs with far pointers, but have no specialised
 * form. Where its memory is plain, such an instruction cannot fault, take longer or be heard, so
 * its meaning is called with none of the general route's preparation. */
#include "cpu/handler.h"
#include "cpu/meanings.h"

enum { WORD = 2, FAR_POINTER = 4 };

DC_INLINE bool plain_operand(const dc_machine *m, const dc_op *op, unsigned size) {
    return dc_plain_to_read(m, op->segment, dc_offset(&m->cpu, op), size);
}

DC_INLINE void run_if(dc_machine *m, dc_op *op, dc_tally tally, bool plain) {
    if (DC_LIKELY(plain)) {
        op->meaning(m, op);
        dc_run_next(m, op, tally);
    } else {
        dc_run_general(m, op, tally);
    }
}

DC_INLINE void jump_if_plain(dc_machine *m, dc_op *op, dc_tally tally, bool plain) {
    if (DC_UNLIKELY(!plain)) {
        dc_run_general(m, op, tally);
        return;
    }
    const dc_clock limit = m->context.limit; /* the meaning asks for the main loop */
    m->cpu.ip = op->next_ip;
    op->meaning(m, op);
    m->context.limit = limit;
    m->cpu.jumped = false;
    dc_run_arrival(m, op, tally);
}

/* clang-format off */
#define DEFINE(name, run, plain) \
    static void name(dc_machine *m, dc_op *op, dc_tally tally) { run(m, op, tally, plain); }

DEFINE(in_registers, run_if, true)
DEFINE(pushes_word, run_if, dc_plain_to_push(m, WORD))
DEFINE(pops_word, run_if, dc_plain_to_pop(m, WORD))
DEFINE(reads_word, run_if, plain_operand(m, op, WORD))
DEFINE(reads_pointer, run_if, plain_operand(m, op, FAR_POINTER))
DEFINE(call_far, jump_if_plain, dc_plain_to_push(m, FAR_POINTER))
DEFINE(return_far, jump_if_plain, dc_plain_to_pop(m, FAR_POINTER))
/* clang-format on */

/* Any other segment register faults, or holds off interrupts. */
static bool is_data_segment(unsigned segment) {
    return segment < DC_SEGMENT_REGISTERS && segment != DC_CS && segment != DC_SS;
}

static dc_handler *word_handler(const dc_machine *m, const dc_op *op) {
    if (op->meaning == dc_op_push_segment) {
        return pushes_word;
    }
    if (op->meaning == dc_op_pop_segment && is_data_segment(op->variant)) {
        return pops_word;
    }
    if (op->meaning == dc_op_load_pointer) {
        return reads_pointer;
    }
    if (op->meaning == dc_op_call_far && op->dst.kind == DC_IMM && !dc_heard(m, DC_EVENT_CALL)) {
        return call_far;
    }
    return op->meaning == dc_op_return_far && !dc_heard(m, DC_EVENT_RETURN) ? return_far : NULL;
}

dc_handler *dc_direct_handler(const dc_machine *m, const dc_op *op) {
    dc_meaning *const meaning = op->meaning;
    if (meaning == dc_op_to_segment && is_data_segment(op->dst.reg)) {
        return op->src.kind == DC_MEM ? reads_word : in_registers;
    }
    const bool harmless = meaning == dc_op_widen || meaning == dc_op_widen_to_pair ||
                          meaning == dc_op_set || meaning == dc_op_lahf || meaning == dc_op_sahf ||
                          (meaning == dc_op_flag && op->variant != DC_STI) ||
                          (meaning == dc_op_from_segment && op->src.reg < DC_SEGMENT_REGISTERS);
    if (harmless && op->dst.kind != DC_MEM) {
        return in_registers;
    }
    return op->size == WORD ? word_handler(m, op) : NULL;
}
