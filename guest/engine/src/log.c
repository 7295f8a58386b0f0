// Lines to port E9h.
#include <engine/format.h>
#include <engine/log.h>
#include <engine/port.h>

enum { LOG_PORT = 0xE9 };

void log_line(const char *pattern, ...) {
    char line[160];
    va_list values;
    va_start(values, pattern);
    format_list(line, sizeof line, pattern, values);
    va_end(values);
    for (const char *next = line; *next; next++) {
        port_out8(LOG_PORT, *next);
    }
    port_out8(LOG_PORT, '\n');
}
