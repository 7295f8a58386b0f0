/* Any bytes as a program: the loaders, and then whatever code they let through. */
#include "machine.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    dc_machine *m = fuzz_load(fuzz_file(size % 2 ? "ANY.COM" : "ANY.EXE", data, size, size));
    if (m != NULL) {
        fuzz_run(m, 100000, 500);
    }
    return 0;
}
