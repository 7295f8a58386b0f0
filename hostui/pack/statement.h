// One line of a manifest: a keyword, its arguments, then options written NAME or NAME=VALUE.
#ifndef PACK_STATEMENT_H
#define PACK_STATEMENT_H

#include "pack/bundle.h"
#include "util/words.h"

typedef struct {
    bundle_t *bundle;
    bundle_files_t files;
    asset_t *asset; // the one that the line defines, if any
    word_list words;
    size_t first_option;
} statement_t;

// Arguments count from 0, after the keyword.
const char *statement_argument(const statement_t *statement, size_t index);
// The option's value; "" if it takes none, and NULL if it is absent.
const char *statement_option(const statement_t *statement, const char *name);
// Refuses options that are repeated or not among `names`, in which one that takes a value ends
// with '='. The list ends with NULL.
bool statement_check_options(const statement_t *statement, const char *const *names,
                             dc_error *error);

// Each of these leaves the value alone if the option is absent.
bool statement_number(const statement_t *statement, const char *name, int low, int high, int *value,
                      dc_error *error);
bool statement_size(const statement_t *statement, const char *name, int *width, int *height,
                    dc_error *error);
// Compares with size=, if that is given.
bool statement_check_size(const statement_t *statement, int width, int height, dc_error *error);

bool statement_read_image(const statement_t *statement, const char *name, image_t *image,
                          dc_error *error);

bool parse_number(const char *what, const char *text, int low, int high, int *value,
                  dc_error *error);
// Two decimal numbers of at most 16 bits with `separator` between them, as in 16x16 or -8,4.
bool parse_pair(const char *text, char separator, int *first, int *second);
bool parse_color(const char *text, rgba_t *color, dc_error *error);

// What each keyword does.
bool pack_color(statement_t *statement, dc_error *error);
bool pack_reserve(statement_t *statement, dc_error *error);
bool pack_cycle(statement_t *statement, dc_error *error);
bool pack_fixed(statement_t *statement, dc_error *error);
bool pack_bitmap(statement_t *statement, dc_error *error);
bool pack_sheet(statement_t *statement, dc_error *error);
bool pack_offset(statement_t *statement, dc_error *error);
bool pack_tiles(statement_t *statement, dc_error *error);
bool pack_mask(statement_t *statement, dc_error *error);
bool pack_map(statement_t *statement, dc_error *error);
bool pack_file(statement_t *statement, dc_error *error);

#endif
