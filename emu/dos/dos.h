/* MS-DOS 5's services in C, behind the stubs in roms/dos.asm, and the program loaders. */
#ifndef DC_DOS_H
#define DC_DOS_H

#include "dotclock/dotclock.h"
#include "machine/stream.h"

typedef struct dc_dos {
    uint16_t psp;
} dc_dos;

void dc_dos_reset(dc_machine *m);
void dc_dos_transfer(dc_machine *m, dc_stream *stream);
void dc_dos_trap(dc_machine *m, uint8_t function);

/* After the BIOS's start-up: tells what the file is, makes `m->files`, and leaves the CPU at the
 * program's first instruction, with DOS and the mouse driver installed unless it is a boot image.
 * Sets `m->board.load_segment`. Takes no emulated time. */
bool dc_dos_load(dc_machine *m, const dc_program *program, dc_error *error);

/* The guest's files: drive C:, its overlay and the floppy image. Each function accepts NULL. */
typedef struct dc_files dc_files;
void dc_files_destroy(dc_files *files);

/* The files at one moment, sharing their blocks with the live ones. After a restore the guest sees
 * what it saw then, even where later changes were carried out on the host. */
typedef struct dc_files_snapshot dc_files_snapshot;
bool dc_files_snapshot_take(dc_files *files, dc_files_snapshot **snapshot);
void dc_files_snapshot_restore(dc_files *files, const dc_files_snapshot *snapshot);
void dc_files_snapshot_free(dc_files_snapshot *snapshot);

/* The memory that only snapshots keep alive. */
size_t dc_files_snapshot_bytes(const dc_files *files);

/* Saves or loads the overlay, the pinned files and the floppy. Loading makes `m->files`, with no
 * host folder, if there is none. */
void dc_files_transfer(dc_machine *m, dc_stream *stream);

#endif
