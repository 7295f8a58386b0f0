/* The command line. One table gives the parser, the help, the man page and the completion. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "runner/suite.h"

enum { FOR_RUN = 1, FOR_DEBUG = 2, FOR_TEST = 4, FOR_DEMOS = 8 };

/* The strings point into argv. */
typedef struct options {
    overrides overrides; /* the program, its arguments and the machine */
    suite_options suite;
    bool help;
    bool debug;
    bool headless;
    uint64_t frames;
    uint64_t limit; /* in nanoseconds */
    bool hash;
    const char *hashes;
    const char *screenshot;
    bool stats;
    bool read_only;
    const char *script;
    bool stay;
    const char *record;
    const char *gif;
    const char *save_state;
    bool check;
    bool check_all;
    bool watch;
    bool mute;
    bool full_screen;
    const char *trace;
    const char *trace_frames;
    const char *trace_ports;
    bool gdb;
    uint64_t gdb_port;
    uint64_t history;
} options;

typedef struct option_info {
    const char *name;
    char letter;       /* or 0 */
    const char *value; /* NULL for a flag; in brackets if it may be left out */
    const char *help;
    unsigned commands; /* FOR_ bits */
} option_info;

/* Every option in turn; false past the last. */
bool option_at(size_t index, option_info *info);

/* `arguments` follow the name of the subcommand with that FOR_ bit. Release `o` whatever the
 * result. */
bool options_parse(options *o, unsigned for_bit, char **arguments, dc_error *error);
void options_free(options *o);

#endif
