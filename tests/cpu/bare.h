/* A CPU alone, on flat RAM with no devices. */
#ifndef TEST_BARE_H
#define TEST_BARE_H

#include "guest.h"
#include "machine/machine.h"

dc_machine *bare_create(bool reference);

/* Starts from these registers, and runs until a HLT has executed. Returns false if none does. */
bool bare_run(dc_machine *m, const dc_registers *registers);

#endif
