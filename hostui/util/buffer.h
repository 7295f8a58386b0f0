/* A growing run of bytes or text. Start with `buffer b = {0}`. */
#ifndef UTIL_BUFFER_H
#define UTIL_BUFFER_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

#include "util/memory.h"

typedef struct buffer {
    char *data; /* NULL until something is added; from then on a 0 follows the last byte */
    size_t size;
    size_t capacity;
} buffer;

void buffer_add(buffer *b, const void *bytes, size_t size);
void buffer_add_byte(buffer *b, uint8_t byte);
void buffer_add_text(buffer *b, const char *text);
void buffer_printf(buffer *b, const char *format, ...) PRINTF_LIKE(2);
void buffer_vprintf(buffer *b, const char *format, va_list arguments);

/* The contents as a string, never NULL. */
const char *buffer_text(const buffer *b);
void buffer_truncate(buffer *b, size_t size);
void buffer_free(buffer *b);

#endif
