/* The floppy drive behind INT 13h. */
#ifndef DC_DISK_H
#define DC_DISK_H

#include "dotclock/dotclock.h"
#include "machine/stream.h"

typedef struct dc_disk {
    uint8_t status;
} dc_disk;

void dc_disk_reset(dc_machine *m);
void dc_disk_transfer(dc_machine *m, dc_stream *stream);

/* Function 0 is all of INT 13h. It answers in the live carry flag. */
void dc_disk_trap(dc_machine *m, uint8_t function);

#endif
