/* A manifest's assets, ready to be written out. It is built from memory, through one callback for
 * the files that the manifest names. */
#ifndef PACK_BUNDLE_H
#define PACK_BUNDLE_H

#include "pack/colours.h"
#include "util/buffer.h"

enum {
    BUNDLE_MAX_BYTES = 600 * 1024, /* all that DOS can leave a program */
    BUNDLE_MAX_ASSETS = 1024,
    BUNDLE_MAX_TEXT = 4 * 1024 * 1024, /* a manifest or a map */
    BUNDLE_MAX_FILE = 64 * 1024 * 1024,
    ASSET_MAX_NAME = 48,
    ASSET_MAX_FRAMES = 1024,
    ASSET_MAX_TILES = 256,
    ASSET_MAX_CONSTANTS = 3,
    ASSET_NO_TILE = -1,
};

typedef struct bundle_files {
    /* Fills an empty buffer, or refuses a file of over `limit` bytes. */
    bool (*read)(void *context, const char *name, size_t limit, buffer *contents, dc_error *error);
    void *context;
} bundle_files;

typedef enum asset_kind {
    ASSET_COLOUR,
    ASSET_RANGE,
    ASSET_BITMAP,
    ASSET_SHEET,
    ASSET_TILES,
    ASSET_MAP,
    ASSET_MASK,
    ASSET_FILE,
} asset_kind;

typedef struct asset_frame {
    int width, height, offset_x, offset_y;
} asset_frame;

typedef struct pack_asset {
    asset_kind kind;
    char name[ASSET_MAX_NAME + 1]; /* in lower case */
    int line;
    int width, height; /* of the whole, or of one frame's cell or one tile */
    int count;         /* frames, tiles or palette entries */
    int index;         /* a first palette entry, or a map's empty tile */
    int drawn;         /* the tiles that came from the picture; maps add more */
    uint8_t *bytes;    /* frames and tiles follow one another */
    size_t size;
    asset_frame *frames;                   /* of a sheet */
    uint8_t tile_sources[ASSET_MAX_TILES]; /* for each tile, the one that it is a flipped copy of */
    char file_name[ASSET_MAX_NAME + 1];
} pack_asset;

typedef struct pack_bundle {
    shared_colours colours;
    pack_asset *assets;
    int count;
    size_t size; /* of all the assets' bytes */
} pack_bundle;

/* A failure's text starts with "NAME:LINE: ". Call bundle_free() whatever the result. */
bool bundle_build(pack_bundle *bundle, const char *name, const void *manifest, size_t size,
                  bundle_files files, dc_error *error);
void bundle_free(pack_bundle *bundle);

/* Adds `size` bytes, all zero, to the asset and returns them; NULL past the limit. */
uint8_t *bundle_extend(pack_bundle *bundle, pack_asset *asset, size_t size, dc_error *error);
/* A sheet or a tile set, in any letter case; NULL if there is none. */
pack_asset *bundle_find(const pack_bundle *bundle, asset_kind kind, const char *name,
                        dc_error *error);
/* A new asset. False if its name is no C name, or is taken. */
bool bundle_add(pack_bundle *bundle, asset_kind kind, const char *name, int line, dc_error *error);

typedef struct asset_constant {
    char name[ASSET_MAX_NAME + sizeof "ART__SOURCES"];
    int value;
} asset_constant;

/* The enum constants that the header gives for it. Returns how many. */
int asset_constants(const pack_asset *asset, asset_constant constants[ASSET_MAX_CONSTANTS]);

void bundle_write_assembly(const pack_bundle *bundle, buffer *out);
void bundle_write_header(const pack_bundle *bundle, buffer *out);

#endif
