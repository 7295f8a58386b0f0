/* Errors and messages for the user. */
#include "util/message.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "util/buffer.h"
#include "util/unicode.h"

static bool progress_is_shown;

static void print_line(const char *before, const char *format, va_list arguments,
                       const char *after) {
    buffer text = {0};
    buffer line = {0};
    buffer_vprintf(&text, format, arguments);
    buffer_add_text(&line, before);
    utf8_add_harmless(&line, text.data, text.size);
    buffer_add_text(&line, after);
    fflush(stdout);
    progress_clear();
    fputs(line.data, stderr);
    buffer_free(&text);
    buffer_free(&line);
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line("dotclock: ", format, arguments, "\n");
    va_end(arguments);
}

void say_plainly(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line("", format, arguments, "\n");
    va_end(arguments);
}

void say_lines(const char *text) {
    while (*text) {
        size_t size = strcspn(text, "\n");
        say_plainly("%.*s", (int)size, text);
        text += size + (text[size] != '\0');
    }
}

void progress_show(const char *format, ...) {
    if (!isatty(STDERR_FILENO)) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    print_line("", format, arguments, "");
    va_end(arguments);
    progress_is_shown = true;
}

void progress_clear(void) {
    if (progress_is_shown) {
        fputs("\r\033[K", stderr);
        progress_is_shown = false;
    }
}

void error_printf(dc_error *error, const char *format, ...) {
    dc_error fresh;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.text, sizeof fresh.text, format, arguments);
    va_end(arguments);
    *error = fresh;
}
