// Reading files: those packed into the program first, in any letter case, then those of DOS.
#ifndef ENGINE_FILE_H
#define ENGINE_FILE_H

#include <engine/assets.h>

typedef struct {
    uint32_t size;
    uint32_t position;    // the game may set it
    const blob_t *packed; // NULL for a DOS file
    uint16_t handle;
} file_t;

bool file_open(file_t *file, const char *name);
// Returns how many bytes were read. far_address() gives `to` for an ordinary variable.
uint32_t file_read(file_t *file, far_t to, uint32_t size);
void file_close(file_t *file);

// The whole file; a packed one is not copied. False if it is missing, or there is no room.
bool file_load(blob_t *contents, const char *name);
void file_unload(blob_t *contents);

#endif
