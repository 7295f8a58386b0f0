/* Picks a handler for each op of a block, working backwards to see which flags are ever read. */
#include "cpu/bulk.h"
#include "cpu/handler.h"
#include "cpu/meanings.h"

/* INC and DEC set every arithmetic flag but the carry, so it is tracked apart. */
enum { CARRY = 1, OTHERS = 2, ALL_FLAGS = CARRY | OTHERS };

static dc_family family_of(const dc_op *op) {
    static dc_meaning *const meanings[] = {
        [DC_FAMILY_alu] = dc_op_alu,
        [DC_FAMILY_unary] = dc_op_unary,
        [DC_FAMILY_shift] = dc_op_shift,
        [DC_FAMILY_double_shift] = dc_op_double_shift,
        [DC_FAMILY_move] = dc_op_move,
        [DC_FAMILY_exchange] = dc_op_exchange,
        [DC_FAMILY_lea] = dc_op_lea,
        [DC_FAMILY_multiply] = dc_op_multiply,
        [DC_FAMILY_multiply_into] = dc_op_multiply_into,
        [DC_FAMILY_push] = dc_op_push,
        [DC_FAMILY_pop] = dc_op_pop,
        [DC_FAMILY_in] = dc_op_in,
        [DC_FAMILY_out] = dc_op_out,
    };
    for (unsigned family = DC_FAMILY_alu; family < sizeof meanings / sizeof meanings[0]; family++) {
        if (op->meaning == meanings[family]) {
            return family;
        }
    }
    return op->meaning == dc_op_string && op->repeat == 0 ? DC_FAMILY_string_move : DC_FAMILY_none;
}

/* The flags that an op may set, those that it always sets, and those that must be right before it.
 * An op that could take the general route could also stop the block, so it needs them all. */
typedef struct flag_use {
    unsigned may_set;
    unsigned sets;
    unsigned needs;
} flag_use;

static flag_use flag_use_of(const dc_op *op, dc_family family) {
    const flag_use unknown = {ALL_FLAGS, 0, ALL_FLAGS};
    const bool in_memory = op->dst.kind == DC_MEM || op->src.kind == DC_MEM;
    if (family == DC_FAMILY_lea) {
        return (flag_use){0};
    }
    switch (in_memory ? DC_FAMILY_none : family) {
    case DC_FAMILY_alu:
        return (flag_use){ALL_FLAGS, ALL_FLAGS,
                          op->variant == DC_ADC || op->variant == DC_SBB ? CARRY : 0};
    case DC_FAMILY_unary: {
        const unsigned sets = op->variant == DC_NOT   ? 0
                              : op->variant == DC_NEG ? ALL_FLAGS
                                                      : OTHERS;
        return (flag_use){sets, sets, 0};
    }
    case DC_FAMILY_shift: {
        const bool moves = op->src.kind == DC_IMM && (op->immediate & DC_SHIFT_COUNT_MASK) != 0;
        return op->variant < DC_SHL ? unknown : (flag_use){ALL_FLAGS, moves ? ALL_FLAGS : 0, 0};
    }
    case DC_FAMILY_multiply:
    case DC_FAMILY_multiply_into: return (flag_use){ALL_FLAGS, ALL_FLAGS, 0};
    case DC_FAMILY_move:
    case DC_FAMILY_exchange: return (flag_use){0};
    default: return unknown;
    }
}

/* A high byte register is read as any other is, so only a destination tells the two apart. */
static unsigned form_of(const dc_op *op, dc_family family) {
    const unsigned src = op->src.kind == DC_HIGH ? DC_REG : op->src.kind;
    return DC_FORM(family, op->variant, op->dst.kind, src, op->dst.size, op->src.size);
}

static dc_handler *pair_handler(unsigned form, dc_handler *second) {
    static const dc_pair *const lists[] = {dc_data_pairs, dc_device_pairs, dc_jump_pairs};
    for (size_t i = 0; i < sizeof lists / sizeof lists[0]; i++) {
        for (const dc_pair *pair = lists[i]; pair->both != NULL; pair++) {
            if (pair->second == second && pair->first == form) {
                return pair->both;
            }
        }
    }
    return NULL;
}

static dc_handler *data_handler(const dc_machine *m, dc_op *op, dc_family family, bool flags) {
    const unsigned form = form_of(op, family);
    const bool in_memory = op->dst.kind == DC_MEM || op->src.kind == DC_MEM;
    const bool lean = in_memory ? op->index == DC_ZERO_REGISTER : !flags;
    dc_handler *device = dc_device_handler(form, lean);
    if (family == DC_FAMILY_in || family == DC_FAMILY_out) {
        op->other = NULL;
        return m->bare || dc_heard(m, DC_EVENT_PORT_READ | DC_EVENT_PORT_WRITE) ? NULL : device;
    }
    op->other = device;
    dc_handler *handler = NULL;
    if (op[1].meaning == dc_op_jump_if && op[1].run != dc_run_general) {
        handler = dc_fused_handler(form, op[1].variant);
    }
    if (handler == NULL && lean && !in_memory) {
        handler = pair_handler(form, op[1].run);
    }
    if (handler == NULL && lean) {
        handler = dc_data_handler(form, true);
    }
    return handler != NULL ? handler : dc_data_handler(form, false);
}

static dc_handler *other_handler(const dc_machine *m, const dc_op *op) {
    dc_handler *handler =
        op->meaning == dc_op_string ? dc_repeat_handler(op) : dc_jump_handler(m, op);
    return handler != NULL ? handler : dc_direct_handler(m, op);
}

static dc_tally toll_of(const dc_op *op) {
    const int clocks = op->clocks + (op->meaning == dc_op_jump_if ? DC_TAKEN_CLOCKS : 0);
    return dc_tally_of(-clocks, 0, op->count);
}

void dc_block_specialise(const dc_machine *m, dc_block *block) {
    dc_op *end = &block->ops[block->count];
    const unsigned refill = block->ops[0].components;
    unsigned live = ALL_FLAGS;
    end->run = dc_run_block_end;
    end->toll = toll_of(end);
    for (unsigned i = block->count; i-- > 0;) {
        dc_op *op = &block->ops[i];
        const dc_family family = family_of(op);
        const flag_use use = flag_use_of(op, family);
        op->rest = end->clocks - op->clocks;
        if (family != DC_FAMILY_none) {
            op->run = data_handler(m, op, family, ((live | use.needs) & use.may_set) != 0);
            op->enough = dc_tally_enough(end->clocks);
        } else {
            op->run = other_handler(m, op);
            op->toll = toll_of(op);
        }
        live = (live & ~use.sets) | use.needs;
        if (op->run == NULL) {
            op->run = dc_run_general;
            live = ALL_FLAGS;
        }
    }
    block->refill = dc_tally_of(-(int64_t)refill, 0, 0);
    block->enough = dc_tally_enough(end->clocks + refill);
}
