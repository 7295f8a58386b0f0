/* Any bytes as the start of a boot image, after a first byte that picks its size. A short input is
 * filled out to a sector with HLTs and the boot mark, so that mutations fall on its code. */
#include <string.h>

#include "machine.h"

enum { SECTOR = 512, HALT = 0xF4 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const size_t sectors[] = {1, 2, 200, 320, 360, 640, 720, 1440, 2400, 2880, 2881, 5761};
    if (size == 0) {
        return 0;
    }
    const size_t length = SECTOR * sectors[data[0] % FUZZ_COUNT(sectors)];
    uint8_t sector[SECTOR] = {[SECTOR - 2] = 0x55, 0xAA};
    const uint8_t *start = data + 1;
    if (--size < SECTOR) {
        memset(sector, HALT, SECTOR - 2);
        start = memcpy(sector, start, size);
        size = SECTOR;
    }
    dc_machine *m = fuzz_load(fuzz_file("ANY.IMG", start, size, length));
    if (m != NULL) {
        fuzz_run(m, 1000000, 200);
    }
    return 0;
}
