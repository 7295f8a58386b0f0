/* Any bytes as the start of a boot image. Its last byte picks the size. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const size_t sectors[] = {1, 320, 360, 640, 720, 1440, 2400, 2880, 5760, 2881};
    if (size == 0) {
        return 0;
    }
    const size_t length = 512 * sectors[data[size - 1] % (sizeof sectors / sizeof sectors[0])];
    dc_machine *machine = fuzz_load(fuzz_file("ANY.IMG", data, size, length));
    if (machine != NULL) {
        fuzz_run(machine, 100000);
        dc_destroy(machine);
    }
    return 0;
}
