// Decoding 256-colour PCX pictures.
#ifndef ENGINE_PCX_H
#define ENGINE_PCX_H

#include <engine/assets.h>

typedef enum { PCX_OK, PCX_UNSUPPORTED, PCX_DAMAGED, PCX_NO_MEMORY } pcx_result_t;

// Allocates the picture, which bitmap_destroy() frees. `palette` may be NULL.
pcx_result_t pcx_decode(const blob_t *file, bitmap_t *picture, palette_t *palette);

#endif
