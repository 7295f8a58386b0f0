/* The shortcut for REP MOVS and REP STOS. */
#ifndef DC_CPU_BULK_H
#define DC_CPU_BULK_H

#include "cpu/op.h"

/* Does as many of `count` steps as it can in one go, moving SI, DI and the clock but not CX.
 * Returns how many, which is 0 where they must go one by one. `clocks` is a step's own cost. */
uint32_t dc_repeat_in_bulk(dc_machine *m, const dc_op *op, uint32_t count, unsigned clocks);

#endif
