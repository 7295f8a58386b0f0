/* The machine of the targets that run one. Under the sanitizers, making it, starting its BIOS and
 * drawing a frame each cost as much as dozens of inputs, so the first two happen once in a process
 * and nothing is drawn unless a target asks. */
#ifndef FUZZ_MACHINE_H
#define FUZZ_MACHINE_H

#include "fuzz.h"

/* The one machine, as dc_load would leave it, or NULL if the program was refused. It lasts until
 * the next call, and its changes to files are not kept. */
dc_machine *fuzz_load(const char *path);

/* Runs until either amount has passed, and looks at the last frame. False if the run is over. */
bool fuzz_run(dc_machine *m, dc_clock clocks, uint64_t instructions);

void fuzz_set_drawing(dc_machine *m, bool drawing);

#endif
