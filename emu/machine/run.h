/* The machine's main loop, beneath the shortcut of undrawn frames. */
#ifndef DC_RUN_H
#define DC_RUN_H

#include "dotclock/dotclock.h"

/* dc_run, with the VGA drawing or not as the caller has set it. */
dc_stop dc_run_plainly(dc_machine *m, dc_limits limits);

#endif
