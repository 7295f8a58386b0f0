/* What the fuzz targets share. Each is one LLVMFuzzerTestOneInput, linked with libFuzzer or with
 * the seeded driver in driver.c. They run in their build folder. */
#ifndef FUZZ_H
#define FUZZ_H

#include "dotclock/observe.h"

#define FUZZ_COUNT(array) (sizeof(array) / sizeof((array)[0]))

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Writes a file, padded with zeros to `length`, in a folder that is this process's alone and goes
 * away with it. The path lasts until the next call. */
const char *fuzz_file(const char *name, const void *data, size_t size, size_t length);

/* Aborts unless a refusal has given its reason. */
void fuzz_require_reason(const dc_error *error);

#endif
