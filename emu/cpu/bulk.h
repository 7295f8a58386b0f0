/* The shortcut for REP MOVS and REP STOS. */
#ifndef DC_CPU_BULK_H
#define DC_CPU_BULK_H

#include "cpu/op.h"

/* Whether dc_repeat_in_bulk may be tried on this instruction. */
bool dc_suits_bulk(const dc_machine *m, const dc_op *op);

/* Does as many of the `count` steps that are left as it can in one go, which may be none. Returns
 * how many are left then. */
uint32_t dc_repeat_in_bulk(dc_machine *m, const dc_op *op, uint32_t count);

/* The specialised handler for a string instruction with a REP prefix, or NULL. */
dc_handler *dc_repeat_handler(const dc_op *op);

#endif
