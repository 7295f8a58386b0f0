// Logging and assertions through port E9h, which dotclock prints and a real PC ignores.
#ifndef ENGINE_LOG_H
#define ENGINE_LOG_H

// One line of at most 159 characters, as by format(); the line feed is added.
void log_line(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

enum { EXIT_PANIC = 3 };

// Logs the message, restores the machine, shows the message, and leaves with EXIT_PANIC.
_Noreturn void panic(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

// The condition is always evaluated, so it may do work: ASSERT(buffer_open(...)).
#define ASSERT(condition)                                                                          \
    ((condition) ? (void)0 : panic("%s:%d: assertion failed: %s", __FILE__, __LINE__, #condition))

#endif
