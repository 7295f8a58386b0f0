/* Finding the scripts of a suite. */
#ifndef RUNNER_DISCOVERY_H
#define RUNNER_DISCOVERY_H

#include "runner/suite.h"

/* The scripts that the paths, the filter and the shard select, each once, sorted by path. Only the
 * shard may leave the list empty. */
bool discover_cases(const suite_options *options, case_list *list, dc_error *error);

#endif
