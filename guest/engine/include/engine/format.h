// Numbers as text: a small snprintf.
#ifndef ENGINE_FORMAT_H
#define ENGINE_FORMAT_H

#include <stdarg.h>
#include <stddef.h>

// Knows %d %i %u %x %X %c %s and %%, with a width, the flags 0 and -, and the lengths l and z. The
// text is cut to fit and always terminated (`size` is at least 1). Returns `text`.
char *format(char *text, size_t size, const char *pattern, ...)
    __attribute__((format(printf, 3, 4)));
char *format_list(char *text, size_t size, const char *pattern, va_list values);

#endif
