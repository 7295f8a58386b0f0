/* The demos that come with dotclock, and telling a demo's name from a file's. */
#ifndef SESSION_DEMOS_H
#define SESSION_DEMOS_H

#include "dotclock/types.h"

typedef struct demo {
    char *name;
    char *path;
    char *summary; /* one line; may be empty */
} demo;

typedef struct demo_list {
    demo *items; /* by name */
    size_t count;
} demo_list;

/* A NULL `folder` is dotclock's own. */
demo_list demos_list(const char *folder);
void demos_free(demo_list *list);

/* The allocated path of the file or demo that `name` stands for, or NULL. */
char *demos_find_program(const char *folder, const char *name, dc_error *error);

#endif
