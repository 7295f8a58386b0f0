/* Any bytes as a program: the loaders, and then whatever code they let through. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    dc_machine *machine = fuzz_load(fuzz_file(size % 2 ? "ANY.COM" : "ANY.EXE", data, size, size));
    if (machine != NULL) {
        fuzz_run(machine, 100000);
        dc_destroy(machine);
    }
    return 0;
}
