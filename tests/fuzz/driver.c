/* A short, seeded stand-in for libFuzzer, which works with any compiler: gives a target each seed
 * file, then damaged copies of them. Usage: TARGET ROUNDS SEED-FILE... */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "guest.h"

enum { LARGEST = 1 << 18 };

static size_t damage(uint8_t *bytes, size_t size, uint64_t *seed) {
    static const uint8_t edges[] = {0, 1, 0x7F, 0x80, 0xFF, '\n', '"', '9'};
    for (unsigned n = 1 + test_random(seed) % 6; n > 0 && size > 0; n--) {
        /* Headers decide the most, so they are hit the most. */
        const size_t at = test_random(seed) % (test_random(seed) % 2 && size > 128 ? 128 : size);
        const size_t from = test_random(seed) % size;
        const size_t room = size - (at > from ? at : from);
        switch (test_random(seed) % 8) {
        case 0: size = from; break;
        case 1: memmove(bytes + at, bytes + from, room < 16 ? room : 16); break;
        case 2:
        case 3: bytes[at] = edges[test_random(seed) % sizeof edges]; break;
        default: bytes[at] = (uint8_t)test_random(seed);
        }
    }
    return size;
}

int main(int argc, char **argv) {
    static uint8_t bytes[LARGEST];
    const long seeds = argc - 2;
    const long runs = seeds > 0 ? seeds + strtol(argv[1], NULL, 10) : 0;
    uint64_t seed = 1;
    for (long run = 0; run < runs; run++) {
        const char *path = argv[2 + run % seeds];
        FILE *file = fopen(path, "rb");
        if (file == NULL) {
            perror(path);
            return 1;
        }
        size_t size = fread(bytes, 1, sizeof bytes, file);
        fclose(file);
        size = run < seeds ? size : damage(bytes, size, &seed);
        /* A block of the exact size, so that a sanitizer sees any read past it. */
        uint8_t *exact = malloc(size > 0 ? size : 1);
        if (exact == NULL) {
            return 1;
        }
        memcpy(exact, bytes, size);
        LLVMFuzzerTestOneInput(exact, size);
        free(exact);
    }
    printf("%ld inputs\n", runs);
    return runs == 0;
}
