/* What the CPU derives from its state in order to run fast. None of it is saved. */
#ifndef DC_CPU_CONTEXT_H
#define DC_CPU_CONTEXT_H

#include "cpu/cpu.h"

typedef struct dc_cpu_context {
    dc_clock limit; /* cached blocks run on only while they end before this clock */
    uint16_t cs;    /* where the current instruction starts */
    uint16_t ip;
} dc_cpu_context;

#endif
