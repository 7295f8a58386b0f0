/* UTF-8, and the guest's code page 437. */
#include "util/unicode.h"

uint32_t utf8_next(const char **at, const char *end) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)*at;
    uint8_t first = bytes[0];
    *at += 1;
    if (first < 0x80) {
        return first;
    }
    int more = first >= 0xF0 ? 3 : first >= 0xE0 ? 2 : 1;
    if (first < 0xC0 || first > 0xF4 || end - *at < more) {
        return UTF8_INVALID;
    }
    uint32_t character = first & (0x3FU >> more);
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return UTF8_INVALID;
        }
        character = character << 6 | (bytes[i] & 0x3F);
    }
    if (character < smallest[more] || character > 0x10FFFF || character >> 11 == 0xD800 >> 11) {
        return UTF8_INVALID;
    }
    *at += more;
    return character;
}

bool utf8_is_valid(const char *text, size_t size) {
    for (const char *at = text; at < text + size;) {
        if (utf8_next(&at, text + size) == UTF8_INVALID) {
            return false;
        }
    }
    return true;
}

void utf8_add(buffer *b, uint32_t character) {
    static const uint8_t lead[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    buffer_add_byte(b, (uint8_t)(lead[more] | character >> (6 * more)));
    while (more-- > 0) {
        buffer_add_byte(b, 0x80 | ((character >> (6 * more)) & 0x3F));
    }
}

void utf8_add_harmless(buffer *b, const char *text, size_t size) {
    for (const char *at = text; at < text + size;) {
        const char *start = at;
        uint32_t c = utf8_next(&at, text + size);
        bool control = (c < ' ' && c != '\t') || (c >= 0x7F && c < 0xA0);
        if (control || c == UTF8_INVALID || c == 0xFFFE || c == 0xFFFF) {
            for (; start < at; start++) {
                buffer_printf(b, "\\x%02x", (uint8_t)*start);
            }
        } else {
            buffer_add(b, start, (size_t)(at - start));
        }
    }
}

uint32_t cp437_character(uint8_t byte) {
    static const uint16_t low[] = u" ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
    static const uint16_t high[] = u"⌂ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒ"
                                   u"áíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐"
                                   u"└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀"
                                   u"αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■ ";
    return byte < ' ' ? low[byte] : byte >= 0x7F ? high[byte - 0x7F] : byte;
}
