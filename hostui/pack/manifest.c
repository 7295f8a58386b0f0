/* Reads a manifest. Palette ranges are placed in a first pass, wherever they stand, so that the
 * pictures of the second can keep out of them. */
#include "pack/statement.h"
#include "util/text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MANIFEST_FORMAT = 1, DEFINES_NOTHING = -1 };
typedef enum manifest_pass { PASS_RANGES, PASS_ASSETS, PASS_COUNT } manifest_pass;

typedef struct manifest_keyword {
    const char *name;
    const char *usage;
    size_t arguments;
    int defines;                /* an asset_kind */
    const char *const *options; /* NULL if the statement reads the rest itself */
    bool (*run)(pack_statement *statement, dc_error *error);
} manifest_keyword;

#define PICTURE_OPTIONS "size=", "key=", "key-index="
#define GRID_OPTIONS PICTURE_OPTIONS, "cell=", "count=", "border", "margin=", "spacing="
static const char *const no_options[] = {NULL};
static const char *const picture_options[] = {PICTURE_OPTIONS, NULL};
static const char *const sheet_options[] = {GRID_OPTIONS, "origin=", "whole", NULL};
static const char *const tile_options[] = {GRID_OPTIONS, NULL};
static const char *const map_options[] = {"tiles=", "empty=", "first=", "size=", NULL};
static const char *const file_options[] = {"as=", NULL};

static const manifest_keyword keywords[] = {
    {"color", "NAME RRGGBB", 2, ASSET_COLOUR, no_options, pack_colour},
    {"reserve", "NAME FIRST-LAST", 2, ASSET_RANGE, NULL, pack_reserve},
    {"cycle", "NAME FIRST-LAST RRGGBB...", 2, ASSET_RANGE, NULL, pack_cycle},
    {"fixed", "NAME FIRST-LAST RRGGBB...", 2, ASSET_RANGE, NULL, pack_fixed},
    {"bitmap", "NAME FILE", 2, ASSET_BITMAP, picture_options, pack_bitmap},
    {"sheet", "NAME FILE", 2, ASSET_SHEET, sheet_options, pack_sheet},
    {"offset", "SHEET FRAME X,Y", 3, DEFINES_NOTHING, no_options, pack_offset},
    {"tiles", "NAME FILE", 2, ASSET_TILES, tile_options, pack_tiles},
    {"map", "NAME FILE", 2, ASSET_MAP, map_options, pack_map},
    {"mask", "NAME FILE", 2, ASSET_MASK, picture_options, pack_mask},
    {"file", "NAME FILE", 2, ASSET_FILE, file_options, pack_file},
};

static bool check_format(const word_list *words, dc_error *error) {
    int64_t version = 0;
    if (words->count != 2 || strcasecmp(words->items[0].text, "format") != 0 ||
        !parse_integer(words->items[1].text, &version)) {
        return FAIL(error, "a manifest starts with the line \"format %d\"", MANIFEST_FORMAT);
    }
    return version == MANIFEST_FORMAT ||
           FAIL(error, "this dotclock reads format %d, not %s; use a newer one", MANIFEST_FORMAT,
                words->items[1].text);
}

static const manifest_keyword *find_keyword(const char *text, dc_error *error) {
    const char *names[COUNT_OF(keywords)];
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        names[i] = keywords[i].name;
    }
    const int index = word_choose(text, names, COUNT_OF(names), "statement", error);
    return index < 0 ? NULL : &keywords[index];
}

/* The splitter takes quotes round a whole word, and from="my sky.pcx" has them round a part. */
static char *quote_whole_options(const text_line *line) {
    char *text = text_copy_n(line->start, line->size);
    bool inside = false;
    for (char *quote = strchr(text, '"'); quote; quote = strchr(quote + 1, '"'), inside = !inside) {
        if (!inside && quote > text && quote[-1] == '=') {
            char *start = quote;
            while (start > text && start[-1] != ' ' && start[-1] != '\t') {
                start--;
            }
            if (*start == '#') {
                break; /* an option that is commented out */
            }
            memmove(start + 1, start, quote - start);
            *start = '"';
        }
    }
    return text;
}

static bool run_statement(pack_statement *statement, manifest_pass pass, int line,
                          dc_error *error) {
    const manifest_keyword *keyword = find_keyword(statement->words.items[0].text, error);
    if (!keyword) {
        return false;
    }
    statement->first_option = 1 + keyword->arguments;
    if (statement->words.count < statement->first_option) {
        return FAIL(error, "too few words: write %s %s", keyword->name, keyword->usage);
    }
    if (keyword->options && !statement_check_options(statement, keyword->options, error)) {
        return false;
    }
    if (pass != (keyword->defines == ASSET_RANGE ? PASS_RANGES : PASS_ASSETS)) {
        return true;
    }
    pack_bundle *bundle = statement->bundle;
    if (keyword->defines != DEFINES_NOTHING) {
        if (!bundle_add(bundle, keyword->defines, statement_argument(statement, 0), line, error)) {
            return false;
        }
        statement->asset = &bundle->assets[bundle->count - 1];
    }
    return keyword->run(statement, error);
}

static bool run_pass(pack_bundle *bundle, const char *name, const text_file *manifest,
                     bundle_files files, manifest_pass pass, dc_error *error) {
    bool started = false;
    for (text_line line = {0}; text_next_line(manifest, &line);) {
        pack_statement statement = {.bundle = bundle, .files = files};
        char *text = quote_whole_options(&line);
        bool ok = words_split(text, strlen(text), &statement.words, error);
        if (ok && statement.words.count > 0) {
            ok = started ? run_statement(&statement, pass, (int)line.number, error)
                         : check_format(&statement.words, error);
            started = true;
        }
        words_free(&statement.words);
        free(text);
        if (!ok) {
            return FAIL(error, "%s:%u: %s", name, line.number, error->text);
        }
    }
    return started || FAIL(error, "%s:1: the manifest is empty; start with \"format %d\"", name,
                           MANIFEST_FORMAT);
}

bool bundle_build(pack_bundle *bundle, const char *name, const void *manifest, size_t size,
                  bundle_files files, dc_error *error) {
    *bundle = (pack_bundle){0};
    text_file file = {0};
    bool ok = text_decode(name, manifest, size, &file, error);
    for (int pass = 0; ok && pass < PASS_COUNT; pass++) {
        ok = run_pass(bundle, name, &file, files, pass, error);
    }
    buffer_free(&file.text);
    return ok;
}
