/* The font is read from a new machine's video ROM: the one being debugged may have another. */
#include "gui/font.h"

#include "dotclock/observe.h"

#include <string.h>

enum { ROM_ADDRESS = 0xC0000, ROM_SIZE = 0x8000 };

/* Its blank and block characters tell where the font lies. */
static bool is_font(const uint8_t *bytes) {
    static const uint8_t SOLID_ROWS[][2] = {
        {0x00, 0x00}, {0x20, 0x00}, {0xDB, 0xFF}, {0xDD, 0xF0}, {0xDE, 0x0F}};
    for (size_t i = 0; i < sizeof SOLID_ROWS / sizeof SOLID_ROWS[0]; i++) {
        for (int row = 0; row < GLYPH_HEIGHT; row++) {
            if (bytes[SOLID_ROWS[i][0] * GLYPH_HEIGHT + row] != SOLID_ROWS[i][1]) {
                return false;
            }
        }
    }
    return true;
}

bool font_load(uint8_t font[FONT_BYTES]) {
    const dc_config config = dc_default_config();
    dc_error error;
    dc_machine *machine = dc_create(&config, &error);
    if (!machine) {
        return false;
    }
    uint8_t rom[ROM_SIZE];
    dc_peek(machine, ROM_ADDRESS, rom, sizeof rom);
    dc_destroy(machine);
    for (size_t at = 0; at + FONT_BYTES <= sizeof rom; at++) {
        if (is_font(rom + at)) {
            memcpy(font, rom + at, FONT_BYTES);
            return true;
        }
    }
    return false;
}
