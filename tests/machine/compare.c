/* Tells whether two machines are in the same state. */
#include "compare.h"

#include <stdlib.h>
#include <string.h>

static const char *difference(dc_machine *a, dc_machine *b) {
    const dc_counters x = dc_count(a);
    const dc_counters y = dc_count(b);
    if (x.clocks != y.clocks || x.bus_waits != y.bus_waits) {
        return "clocks";
    }
    if (x.instructions != y.instructions) {
        return "instructions";
    }
    if (x.frames != y.frames || dc_frame_hash(a) != dc_frame_hash(b)) {
        return "frames";
    }
    size_t sizes[2];
    uint8_t *first = dc_state_save(a, &sizes[0], NULL);
    uint8_t *second = dc_state_save(b, &sizes[1], NULL);
    static char text[] = "states' .... sections";
    size_t at = HEADER_BYTES;
    if (first == NULL || second == NULL) {
        abort();
    }
    while (at < sizes[0] && section_bytes(first + at) == section_bytes(second + at) &&
           memcmp(first + at, second + at, section_bytes(first + at)) == 0) {
        at += section_bytes(first + at);
    }
    if (at < sizes[0]) {
        memcpy(text + 8, first + at, 4);
    }
    free(first);
    free(second);
    return at < sizes[0] ? text : NULL;
}

void require_same(dc_machine *a, dc_machine *b, const char *what, uint64_t seed) {
    const char *differing = difference(a, b);
    if (differing != NULL) {
        fail_msg("%s, seed %u: the %s differ", what, (unsigned)seed, differing);
    }
}
