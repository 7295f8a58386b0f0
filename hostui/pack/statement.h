/* One line of a manifest: a keyword, its arguments, then options written NAME or NAME=VALUE. */
#ifndef PACK_STATEMENT_H
#define PACK_STATEMENT_H

#include "pack/bundle.h"
#include "util/words.h"

typedef struct pack_statement {
    pack_bundle *bundle;
    bundle_files files;
    pack_asset *asset; /* the one that the line defines, if any */
    word_list words;
    size_t first_option;
} pack_statement;

/* Arguments count from 0, after the keyword. */
const char *statement_argument(const pack_statement *statement, size_t index);
/* The option's value; "" if it takes none, and NULL if it is absent. */
const char *statement_option(const pack_statement *statement, const char *name);
/* Refuses options that are repeated or not among `names`, in which one that takes a value ends
 * with '='. The list ends with NULL. */
bool statement_check_options(const pack_statement *statement, const char *const *names,
                             dc_error *error);

/* Each of these leaves the value alone if the option is absent. */
bool statement_number(const pack_statement *statement, const char *name, int low, int high,
                      int *value, dc_error *error);
bool statement_size(const pack_statement *statement, const char *name, int *width, int *height,
                    dc_error *error);
/* Compares with size=, if that is given. */
bool statement_check_size(const pack_statement *statement, int width, int height, dc_error *error);

bool statement_read_image(const pack_statement *statement, const char *name, pack_image *image,
                          dc_error *error);

bool parse_number(const char *what, const char *text, int low, int high, int *value,
                  dc_error *error);
/* Two decimal numbers of at most 16 bits with `separator` between them, as in 16x16 or -8,4. */
bool parse_pair(const char *text, char separator, int *first, int *second);
bool parse_colour(const char *text, rgba *colour, dc_error *error);

/* What each keyword does. */
bool pack_colour(pack_statement *statement, dc_error *error);
bool pack_reserve(pack_statement *statement, dc_error *error);
bool pack_cycle(pack_statement *statement, dc_error *error);
bool pack_fixed(pack_statement *statement, dc_error *error);
bool pack_bitmap(pack_statement *statement, dc_error *error);
bool pack_sheet(pack_statement *statement, dc_error *error);
bool pack_offset(pack_statement *statement, dc_error *error);
bool pack_tiles(pack_statement *statement, dc_error *error);
bool pack_mask(pack_statement *statement, dc_error *error);
bool pack_map(pack_statement *statement, dc_error *error);
bool pack_file(pack_statement *statement, dc_error *error);

#endif
