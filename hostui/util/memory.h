/* Allocation that cannot fail: without memory the program says so and ends with status 125. */
#ifndef UTIL_MEMORY_H
#define UTIL_MEMORY_H

#include <stddef.h>

#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed. Release everything from here with free(). */
void *allocate(size_t size) __attribute__((returns_nonnull));
void *reallocate(void *block, size_t size) __attribute__((returns_nonnull));

/* Returns the array with room for one item more than `count`, which is zeroed. The array must have
 * got all its items this way: `items = grow(items, count, sizeof *items); items[count++] = ...` */
void *grow(void *items, size_t count, size_t item_size) __attribute__((returns_nonnull));

/* A copy of NULL is NULL. */
char *text_copy(const char *text);
char *text_copy_n(const char *text, size_t size) __attribute__((returns_nonnull));
char *text_format(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));

/* Releases `*text`, and puts `fresh` in its place. */
void text_replace(char **text, char *fresh);

#endif
