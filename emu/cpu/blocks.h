/* The cache of decoded blocks. A block is a straight run of instructions: it goes on past a
 * conditional jump, and ends at any other. */
#ifndef DC_CPU_BLOCKS_H
#define DC_CPU_BLOCKS_H

#include "cpu/op.h"

enum {
    DC_BLOCK_BUCKET_BITS = 13,
    DC_BLOCK_BUCKETS = 1 << DC_BLOCK_BUCKET_BITS,
    DC_BLOCK_PAGE = 256, /* also the most bytes in a block */
    DC_BLOCK_PAGES = DC_ONE_MEGABYTE / DC_BLOCK_PAGE
};

struct dc_block_cache {
    dc_block *buckets[DC_BLOCK_BUCKETS];
    dc_block *pages[DC_BLOCK_PAGES]; /* by where each block starts */
    uint8_t *arena;
    size_t used;
    uint32_t uncached_steps;
    dc_block *nowhere;                 /* the link of a jump that has not been taken yet */
    uint8_t rewrites[DC_ONE_MEGABYTE]; /* how often a write to the byte has cost a block */
};

DC_INLINE uint32_t dc_block_key(const dc_machine *m, uint16_t ip) {
    return (uint32_t)m->cpu.segment[DC_CS] << 16 | ip;
}

DC_INLINE size_t dc_block_bucket(uint32_t key) {
    return key * UINT32_C(0x9E3779B1) >> (32 - DC_BLOCK_BUCKET_BITS);
}

/* The block at CS:`ip` if it is cached, else NULL. */
DC_INLINE dc_block *dc_block_find(const dc_machine *m, uint16_t ip) {
    const uint32_t key = dc_block_key(m, ip);
    dc_block *block = m->context.blocks->buckets[dc_block_bucket(key)];
    while (block != NULL && DC_UNLIKELY(block->key != key)) {
        block = block->next_in_bucket;
    }
    return block;
}

/* Decodes and caches the block at CS:IP, which may flush the others. Returns NULL if the first
 * instruction is not worth caching, or cannot be cached. */
dc_block *dc_block_build(dc_machine *m);

void dc_blocks_flush(dc_machine *m);

/* Picks the handlers of a block's ops, and works out its tallies: see cpu/plan.c. */
void dc_block_specialise(const dc_machine *m, dc_block *block);

/* The handler that serves any op, through its meaning. */
dc_handler dc_run_general;

#endif
