/* A growing run of bytes or text. */
#include "util/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Makes the buffer longer, and returns the new part. */
static char *extend(buffer *b, size_t size) {
    if (!b->data || b->size + size >= b->capacity) {
        b->capacity = b->size + b->size / 2 + size + 64;
        b->data = reallocate(b->data, b->capacity);
    }
    b->size += size;
    b->data[b->size] = '\0';
    return b->data + b->size - size;
}

void buffer_add(buffer *b, const void *bytes, size_t size) {
    char *end = extend(b, size);
    if (size) {
        memcpy(end, bytes, size);
    }
}

void buffer_add_byte(buffer *b, uint8_t byte) {
    *extend(b, 1) = (char)byte;
}

void buffer_add_text(buffer *b, const char *text) {
    buffer_add(b, text, strlen(text));
}

void buffer_printf(buffer *b, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(b, format, arguments);
    va_end(arguments);
}

void buffer_vprintf(buffer *b, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    char nothing[1];
    int length = vsnprintf(nothing, sizeof nothing, format, measured);
    va_end(measured);
    size_t size = length > 0 ? (size_t)length : 0;
    vsnprintf(extend(b, size), size + 1, format, arguments);
}

const char *buffer_text(const buffer *b) {
    return b->data ? b->data : "";
}

void buffer_truncate(buffer *b, size_t size) {
    if (size < b->size) {
        b->size = size;
        b->data[size] = '\0';
    }
}

void buffer_free(buffer *b) {
    free(b->data);
    *b = (buffer){0};
}
