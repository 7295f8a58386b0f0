/* A decoded instruction, and a cached block of them. */
#ifndef DC_CPU_OP_H
#define DC_CPU_OP_H

#include "machine/machine.h"

#define DC_INLINE static inline __attribute__((always_inline))
#define DC_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define DC_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* Where the lowest `size` bytes of a 32-bit integer lie in the host's memory. */
#define DC_LOW_PART(size) (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 0 : 4 - (size))
#define DC_SECOND_BYTE (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 1 : 2)

typedef struct dc_op dc_op;
typedef struct dc_block dc_block;

/* Carries out one instruction. Its table clocks are charged already, and IP is past it. */
typedef void dc_meaning(dc_machine *m, const dc_op *op);

/* Carries out one instruction of a block, and tail-calls the handler of the next. */
typedef void dc_handler(dc_machine *m, dc_op *op, dc_tally tally);

/* DC_HIGH is AH, CH, DH or BH. */
typedef enum dc_operand_kind { DC_NONE, DC_REG, DC_MEM, DC_IMM, DC_HIGH } dc_operand_kind;

typedef struct dc_operand {
    uint8_t kind;
    uint8_t size;
    uint8_t reg;
    uint8_t place; /* of a byte register, among the bytes of all the registers */
} dc_operand;

enum { DC_PREFIX_REPNE = 0xF2, DC_PREFIX_REPE = 0xF3 };

struct dc_op {
    dc_handler *run;
    dc_meaning *meaning; /* NULL in the op that closes a block */
    union {
        dc_block *link;    /* of a jump: where it went last time */
        dc_handler *other; /* of a move: its handler for the other kind of memory */
    };
    union {
        dc_tally toll;   /* of a jump: what leaving the block here adds to the tally */
        dc_tally enough; /* of any other: what the tally must be after it, to finish the block */
    };
    uint32_t immediate;    /* or a relative jump's target */
    uint32_t displacement; /* or a second immediate */
    uint32_t address_mask;
    dc_operand dst;
    dc_operand src;
    uint8_t base;
    uint8_t index;
    uint8_t scale; /* 1, 2, 4 or 8 */
    uint8_t segment;
    uint8_t variant; /* which operation, condition or segment register */
    uint8_t size;    /* the operand size in force, 2 or 4 */
    uint8_t repeat;
    uint8_t components; /* what a jump to here adds to its clocks: Intel's m */
    uint16_t ip;
    uint16_t next_ip;
    uint8_t own_clocks;
    uint8_t count;   /* instructions from the block's start through this one */
    uint16_t clocks; /* likewise, their table clocks */
    uint16_t rest;   /* the table clocks of those after it */
    bool ends_block;
    bool by_cl; /* a double shift takes its count from CL */
};

struct dc_block {
    dc_tally enough; /* the least tally with which a jump may enter it */
    dc_tally refill; /* what a jump to it adds: its first instruction's components */
    uint32_t key;    /* CS << 16 | IP */
    uint32_t address;
    uint16_t length;
    uint8_t count;
    dc_block *next_in_bucket;
    dc_block *next_in_page;
    dc_op ops[];
};

/* No tally is enough for a block that must not be entered. */
#define DC_NEVER_ENOUGH INT64_MAX

enum { DC_LONGEST_INSTRUCTION = 15 };

/* Decodes the instruction at CS:`ip`, and returns its length. */
unsigned dc_decode(const dc_machine *m, uint16_t ip, dc_op *op);

/* Ends the run of cached blocks after this instruction. */
DC_INLINE void dc_leave_block(dc_machine *m) {
    m->context.limit = 0;
}

#endif
