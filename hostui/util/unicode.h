/* UTF-8, and the guest's code page 437. */
#ifndef UTIL_UNICODE_H
#define UTIL_UNICODE_H

#include "util/buffer.h"

#define UTF8_INVALID UINT32_MAX

/* Decodes the character at `*at`, which is before `end`, and steps over it. A byte that starts no
 * valid character gives UTF8_INVALID. */
uint32_t utf8_next(const char **at, const char *end);
bool utf8_is_valid(const char *text, size_t size);
void utf8_add(buffer *b, uint32_t character);

/* Adds text with every control character but the tab, and every invalid byte, as \xNN. */
void utf8_add_harmless(buffer *b, const char *text, size_t size);

/* The character that a VGA shows for a byte; 0 is a blank. */
uint32_t cp437_character(uint8_t byte);

#endif
