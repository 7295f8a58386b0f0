/* Finding the scripts of a suite. */
#ifndef RUNNER_DISCOVERY_H
#define RUNNER_DISCOVERY_H

#include "runner/test_case.h"

typedef struct case_list {
    test_case *items;
    size_t count;
} case_list;

/* The scripts that the paths, the filter and the shard select, each once, sorted by path. Only the
 * shard may leave the list empty. */
bool discover_cases(const suite_options *options, case_list *list, dc_error *error);
void case_list_free(case_list *list);

#endif
