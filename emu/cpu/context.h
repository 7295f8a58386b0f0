/* What the CPU derives from its state in order to run fast. None of it is saved. */
#ifndef DC_CPU_CONTEXT_H
#define DC_CPU_CONTEXT_H

#include <setjmp.h>

#include "cpu/cpu.h"
#include "cpu/tally.h"

/* For each segment register: its base, and how far an access may reach and still be simple. Such
 * an access does not wrap and has no listener. */
typedef struct dc_segments {
    uint32_t base[DC_SEGMENT_REGISTERS];
    uint32_t readable[DC_SEGMENT_REGISTERS]; /* RAM or ROM */
    uint32_t writable[DC_SEGMENT_REGISTERS]; /* RAM */
    uint32_t video[DC_SEGMENT_REGISTERS];    /* video memory */
} dc_segments;

enum { DC_IDLE_WRITES = 48 };

/* The search for a loop that only waits: see cpu/idle.c. */
typedef struct dc_idle_watch {
    dc_clock next_look;
    dc_clock pause;
    bool looking;
    bool disturbed; /* something happened that a skipped lap would fail to repeat */
    uint8_t writes;
    uint8_t old_byte[DC_IDLE_WRITES];
    uint32_t address[DC_IDLE_WRITES];
} dc_idle_watch;

typedef struct dc_cpu_context {
    dc_clock limit;      /* cached blocks run on only while they end before this clock */
    dc_tally video_byte; /* the wait states of a byte written to video memory */
    dc_tally port_byte;  /* and of one that goes through a port */
    dc_segments segments;
    dc_block_cache *blocks;
    uint16_t cs; /* where the current instruction starts */
    uint16_t ip;
    uint32_t esp;         /* as the current instruction found it, for a fault to put back */
    uint32_t copy_source; /* what MOVS has just read, for listeners */
    bool trap_due;        /* the current instruction began with TF set */
    dc_idle_watch idle;
    jmp_buf on_fault;
    uint8_t pattern[2048]; /* what a REP STOS hands to the VGA */
} dc_cpu_context;

#endif
