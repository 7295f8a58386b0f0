// A small snprintf.
#include <engine/format.h>
#include <engine/memory.h>

#include <stdbool.h>

typedef struct {
    char *next, *last;
} output_t;

typedef struct {
    int width;
    bool zeros, left;
} field_t;

static void put(output_t *out, char character, int times) {
    for (; times > 0 && out->next < out->last; times--) {
        *out->next++ = character;
    }
}

static void put_field(output_t *out, field_t field, bool negative, const char *text) {
    int padding = field.width - (int)strlen(text) - negative;
    put(out, ' ', field.left || field.zeros ? 0 : padding);
    put(out, '-', negative);
    put(out, '0', field.zeros && !field.left ? padding : 0);
    for (; *text; text++) {
        put(out, *text, 1);
    }
    put(out, ' ', field.left ? padding : 0);
}

static void put_number(output_t *out, field_t field, char kind, unsigned value) {
    bool negative = (kind == 'd' || kind == 'i') && (int)value < 0;
    unsigned base = kind == 'x' || kind == 'X' ? 16 : 10;
    char digits[11];
    char *first = &digits[sizeof digits - 1];
    *first = '\0';
    value = negative ? -value : value;
    do {
        unsigned digit = value % base;
        *--first = digit < 10 ? '0' + digit : (kind == 'x' ? 'a' : 'A') + digit - 10;
        value /= base;
    } while (value);
    put_field(out, field, negative, first);
}

char *format_list(char *text, size_t size, const char *pattern, va_list values) {
    output_t out = {text, text + size - 1};
    for (; *pattern; pattern++) {
        if (*pattern != '%') {
            put(&out, *pattern, 1);
            continue;
        }
        field_t field = {0};
        for (pattern++; *pattern == '-' || *pattern == '0'; pattern++) {
            field.left |= *pattern == '-';
            field.zeros |= *pattern == '0';
        }
        for (; *pattern >= '0' && *pattern <= '9'; pattern++) {
            field.width = field.width * 10 + *pattern - '0';
        }
        pattern += *pattern == 'l' || *pattern == 'z'; // long and size_t are as wide as int
        switch (*pattern) {
        case 'd':
        case 'i':
        case 'u':
        case 'x':
        case 'X': put_number(&out, field, *pattern, va_arg(values, unsigned)); break;
        case 'c': put_field(&out, field, false, (char[]){(char)va_arg(values, int), 0}); break;
        case 's': put_field(&out, field, false, va_arg(values, const char *)); break;
        case '\0': pattern--; break;
        default: put(&out, *pattern, 1); break;
        }
    }
    *out.next = '\0';
    return text;
}

char *format(char *text, size_t size, const char *pattern, ...) {
    va_list values;
    va_start(values, pattern);
    format_list(text, size, pattern, values);
    va_end(values);
    return text;
}
