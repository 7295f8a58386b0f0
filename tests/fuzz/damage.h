/* Damaged states. A section's checksum would stop nearly all damage at the door, so an input is
 * read as a few changes to the inside of a good state's sections. */
#ifndef FUZZ_DAMAGE_H
#define FUZZ_DAMAGE_H

#include "machine.h"

typedef struct damage {
    const uint8_t *data;
    size_t size;
    unsigned parts; /* how many a change can choose from */
} damage;

/* The machine that good states come from. */
dc_machine *damage_start(void);

bool damage_touches(damage d, unsigned part);

/* Makes the changes that belong to this part, and returns its size, which they may cut. */
size_t damage_apply(damage d, unsigned part, uint8_t *bytes, size_t size);

/* Goes on from a state that was accepted, for long enough that every unit is used. */
void damage_resume(dc_machine *m);

#endif
