/* Writes a bundle as nasm source, in the macros of the engine's assets.inc, and as a C header. */
#include "pack/bundle.h"

#include <ctype.h>

enum { ASSET_FORMAT = 1, BYTES_PER_LINE = 64 };

static const char NOTICE[] = "Written by `dotclock pack`: change the manifest, not this file.";

static const struct {
    const char *macro, *type;
} objects[] = {
    [ASSET_BITMAP] = {"ASSET_BITMAP", "bitmap_t"}, [ASSET_SHEET] = {"ASSET_SHEET", "sheet_t"},
    [ASSET_TILES] = {"ASSET_TILES", "tileset_t"},  [ASSET_MAP] = {"ASSET_MAP", "map_t"},
    [ASSET_MASK] = {"ASSET_MASK", "mask_t"},       [ASSET_FILE] = {"ASSET_FILE", "blob_t"},
};

/* nasm reads one string many times faster than a list of numbers. */
static void write_bytes(buffer *out, const uint8_t *bytes, size_t size) {
    static const char digits[] = "0123456789abcdef";
    for (size_t start = 0; start < size; start += BYTES_PER_LINE) {
        buffer_add_text(out, "db `");
        for (size_t i = start; i < size && i < start + BYTES_PER_LINE; i++) {
            const char escape[] = {'\\', 'x', digits[bytes[i] >> 4], digits[bytes[i] & 15]};
            buffer_add(out, escape, sizeof escape);
        }
        buffer_add_text(out, "`\n");
    }
}

static void write_frames(buffer *out, const pack_asset *sheet) {
    const uint8_t *pixels = sheet->bytes;
    for (int i = 0; i < sheet->count; i++) {
        const asset_frame *frame = &sheet->frames[i];
        const size_t size = (size_t)frame->width * frame->height;
        buffer_printf(out, "ASSET_FRAME %d, %d, %d, %d\n", frame->width, frame->height,
                      frame->offset_x, frame->offset_y);
        write_bytes(out, pixels, size);
        pixels += size;
    }
}

static void write_object(buffer *out, const pack_asset *asset) {
    buffer_printf(out, "\n%s art_%s, ", objects[asset->kind].macro, asset->name);
    switch (asset->kind) {
    case ASSET_SHEET:
        buffer_printf(out, "%d\n", asset->count);
        write_frames(out, asset);
        return;
    case ASSET_TILES:
        buffer_printf(out, "%d, %d, %d\n", asset->width, asset->height, asset->count);
        break;
    case ASSET_FILE: buffer_printf(out, "\"%s\", %zu\n", asset->file_name, asset->size); break;
    default: buffer_printf(out, "%d, %d\n", asset->width, asset->height); break;
    }
    write_bytes(out, asset->bytes, asset->size);
}

void bundle_write_assembly(const pack_bundle *bundle, buffer *out) {
    buffer_printf(out, "; %s\n%%include \"engine/assets.inc\"\nASSET_FORMAT %d\n\n", NOTICE,
                  ASSET_FORMAT);
    buffer_add_text(out, "ASSET_PALETTE art_palette\n");
    for (int i = 0; i < COLOUR_COUNT; i++) {
        const uint32_t dac = colour_dac(bundle->colours.entries[i].colour);
        buffer_printf(out, "db %u, %u, %u\n", dac >> 12, dac >> 6 & 63, dac & 63);
    }
    for (int i = 0; i < bundle->count; i++) {
        if (objects[bundle->assets[i].kind].macro) {
            write_object(out, &bundle->assets[i]);
        }
    }
}

static void write_tile_sources(buffer *out, const pack_asset *tiles) {
    buffer_add_text(out, "#define ART_");
    for (const char *letter = tiles->name; *letter; letter++) {
        buffer_add_byte(out, toupper((unsigned char)*letter));
    }
    buffer_add_text(out, "_SOURCES ");
    for (int i = 0; i < tiles->count; i++) {
        buffer_printf(out, "%s%d", i == 0 ? "{" : ", ", tiles->tile_sources[i]);
    }
    buffer_add_text(out, "}\n");
}

static void write_declarations(buffer *out, const pack_asset *asset) {
    buffer_add_byte(out, '\n');
    if (objects[asset->kind].type) {
        buffer_printf(out, "extern const %s art_%s;\n", objects[asset->kind].type, asset->name);
    }
    asset_constant constants[ASSET_MAX_CONSTANTS];
    const int count = asset_constants(asset, constants);
    for (int i = 0; i < count; i++) {
        buffer_printf(out, "%s%s = %d%s", i == 0 ? "enum { " : ", ", constants[i].name,
                      constants[i].value, i == count - 1 ? " };\n" : "");
    }
    if (asset->kind == ASSET_TILES) {
        write_tile_sources(out, asset);
    }
}

void bundle_write_header(const pack_bundle *bundle, buffer *out) {
    buffer_printf(out,
                  "// %s\n#ifndef PACKED_ASSETS_H\n#define PACKED_ASSETS_H\n\n"
                  "#include <engine/assets.h>\n\nextern const palette_t art_palette;\n",
                  NOTICE);
    for (int i = 0; i < bundle->count; i++) {
        write_declarations(out, &bundle->assets[i]);
    }
    buffer_add_text(out, "\n#endif\n");
}
