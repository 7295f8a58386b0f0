/* The list of assets: their names, their constants and their memory. */
#include "pack/bundle.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

void bundle_free(pack_bundle *bundle) {
    for (int i = 0; i < bundle->count; i++) {
        free(bundle->assets[i].bytes);
        free(bundle->assets[i].frames);
    }
    free(bundle->assets);
    *bundle = (pack_bundle){0};
}

uint8_t *bundle_extend(pack_bundle *bundle, pack_asset *asset, size_t size, dc_error *error) {
    if (size > BUNDLE_MAX_BYTES - bundle->size) {
        error_printf(
            error,
            "this brings the assets to %zu bytes, and a real-mode program has room for %d; "
            "load some of them from files as the game runs",
            bundle->size + size, BUNDLE_MAX_BYTES);
        return NULL;
    }
    asset->bytes = reallocate(asset->bytes, asset->size + size + 1);
    uint8_t *added = memset(asset->bytes + asset->size, 0, size);
    asset->size += size;
    bundle->size += size;
    return added;
}

pack_asset *bundle_find(const pack_bundle *bundle, asset_kind kind, const char *name,
                        dc_error *error) {
    for (int i = 0; i < bundle->count; i++) {
        if (bundle->assets[i].kind == kind && strcasecmp(bundle->assets[i].name, name) == 0) {
            return &bundle->assets[i];
        }
    }
    error_printf(error, "no earlier line defines %s called \"%s\"",
                 kind == ASSET_SHEET ? "a sheet" : "tiles", name);
    return NULL;
}

static asset_constant constant(const pack_asset *asset, const char *suffix, int value) {
    asset_constant result = {.value = value};
    snprintf(result.name, sizeof result.name, "ART_%s%s", asset->name, suffix);
    for (char *letter = result.name; *letter; letter++) {
        *letter = (char)toupper((unsigned char)*letter);
    }
    return result;
}

int asset_constants(const pack_asset *asset, asset_constant constants[ASSET_MAX_CONSTANTS]) {
    const asset_kind kind = asset->kind;
    int count = 0;
    if (kind == ASSET_COLOUR || kind == ASSET_RANGE) {
        constants[count++] = constant(asset, kind == ASSET_RANGE ? "_FIRST" : "", asset->index);
    } else if (kind != ASSET_FILE) {
        constants[count++] = constant(asset, "_WIDTH", asset->width);
        constants[count++] = constant(asset, "_HEIGHT", asset->height);
    }
    if (kind == ASSET_RANGE || kind == ASSET_SHEET || kind == ASSET_TILES) {
        constants[count++] = constant(asset, "_COUNT", asset->count);
    }
    if (kind == ASSET_MAP && asset->index != ASSET_NO_TILE) {
        constants[count++] = constant(asset, "_EMPTY", asset->index);
    }
    return count;
}

/* Only a colour's constant has no suffix, so only it can take the name of another's. */
static bool colour_hides(const pack_asset *colour, const pack_asset *other) {
    static const char *const suffixes[] = {"first", "count", "width", "height", "empty", "sources"};
    const size_t length = strlen(other->name);
    if (colour->kind != ASSET_COLOUR || other->kind == ASSET_COLOUR ||
        strncmp(colour->name, other->name, length) != 0 || colour->name[length] != '_') {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        if (strcmp(colour->name + length + 1, suffixes[i]) == 0) {
            return true;
        }
    }
    return false;
}

bool bundle_add(pack_bundle *bundle, asset_kind kind, const char *name, int line, dc_error *error) {
    pack_asset asset = {.kind = kind, .line = line};
    const size_t length = strlen(name);
    bool valid = length > 0 && length <= ASSET_MAX_NAME;
    for (size_t i = 0; valid && i < length; i++) {
        valid = isalnum((unsigned char)name[i]) || name[i] == '_';
        asset.name[i] = (char)tolower((unsigned char)name[i]);
    }
    if (!valid) {
        return FAIL(error, "\"%s\" cannot be a name: use at most %d letters, digits and _", name,
                    ASSET_MAX_NAME);
    }
    if (strcmp(asset.name, "palette") == 0) {
        return FAIL(error, "the name \"palette\" is taken by the shared palette");
    }
    for (int i = 0; i < bundle->count; i++) {
        const pack_asset *other = &bundle->assets[i];
        if (strcmp(other->name, asset.name) == 0 || colour_hides(&asset, other) ||
            colour_hides(other, &asset)) {
            return FAIL(error, "the name \"%s\" clashes with \"%s\" on line %d", name, other->name,
                        other->line);
        }
    }
    if (bundle->count == BUNDLE_MAX_ASSETS) {
        return FAIL(error, "a manifest holds at most %d assets", BUNDLE_MAX_ASSETS);
    }
    bundle->assets = grow(bundle->assets, bundle->count, sizeof *bundle->assets);
    bundle->assets[bundle->count++] = asset;
    return true;
}
