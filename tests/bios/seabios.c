/* Each standard mode must draw the same picture with SeaBIOS's VGA BIOS as with ours. Both are
 * given one made-up font, so that characters can be compared too. */
#include <stdio.h>

#include "caller.h"

static const char rom_path[] = "/usr/share/seabios/vgabios-isavga.bin";

enum { SKIPPED = 77, DRAWING_FRAMES = 128 };

static uint8_t rom[0x10000];
static size_t rom_size;

static void use_made_up_font(const video_mode *mode) {
    uint64_t seed = 437;
    for (unsigned i = 0; i < 256 * 16; i += 4) {
        poke(BUFFER + i, 4, test_random(&seed));
    }
    if (mode->colours == 0) {
        VIDEO(0x1100, mode->character_height << 8, 256);
    } else {
        VIDEO(0x1121, 0, mode->character_height, mode->rows);
        VIDEO(0x1120, .bp = 128 * 8);
    }
}

/* In mode 7 SeaBIOS departs from IBM: it underlines nothing, and shows foreground 8, which the
 * monochrome adapter hid. So those attributes are left out. */
static unsigned colour_of(const video_mode *mode, unsigned character) {
    const unsigned colour = (character * 7 + 1) % (mode->colours != 0 ? mode->colours : 256);
    const bool disputed = mode->number == 7 && ((colour & 7) == 1 || (colour & 15) == 8);
    return disputed ? 7 : colour;
}

static void draw(const video_mode *mode) {
    VIDEO(mode->number);
    use_made_up_font(mode);
    for (unsigned i = 0; i < 256; i++) {
        move_cursor(0, 2 + i / 32, i % 32);
        VIDEO(0x0900 | i, colour_of(mode, i), 1);
    }
    for (unsigned i = 0; mode->colours != 0 && i < 256; i++) {
        VIDEO(0x0C00 | i % mode->colours, 0, i, 13 * mode->character_height + i / 8);
    }
    VIDEO(0x0602, 0, 0x0304, 0x0809);
    VIDEO(0x0701, 0, 0x0210, 0x0618);
    move_cursor(0, mode->rows - 1, mode->columns - 4);
    type("wrap and scroll", 1);
}

static void pictures_agree(void **state) {
    const video_mode *mode = *state;
    guest *machines[2];
    for (int theirs = 0; theirs < 2; theirs++) {
        dc_config config = dc_default_config();
        config.vga_rom = theirs ? rom : NULL;
        config.vga_rom_size = theirs ? rom_size : 0;
        caller_start(&config);
        draw(mode);
        /* The same frame on both, so that what blinks is in the same phase. */
        assert_true(dc_count(pc->machine).frames < DRAWING_FRAMES);
        dc_run(pc->machine, (dc_limits){.frames = DRAWING_FRAMES + 4});
        machines[theirs] = pc;
    }
    unsigned lit = 0;
    for (unsigned y = 0; y < mode->picture_height; y++) {
        for (unsigned x = 0; x < mode->picture_width; x++) {
            const uint32_t ours = guest_pixel(machines[0], x, y);
            const uint32_t theirs = guest_pixel(machines[1], x, y);
            if (ours != theirs) {
                fail_msg("at %u,%u ours has %06X and SeaBIOS %06X", x, y, ours, theirs);
            }
            lit += ours != 0;
        }
    }
    assert_true(lit > 5000);
    assert_int_equal(dc_frame_hash(machines[0]->machine), dc_frame_hash(machines[1]->machine));
    guest_free(machines[0]);
    guest_free(machines[1]);
}

int main(void) {
    FILE *file = fopen(rom_path, "rb");
    if (file == NULL) {
        printf("skipped: %s is missing; install the seabios package\n", rom_path);
        return SKIPPED;
    }
    rom_size = fread(rom, 1, sizeof rom, file);
    fclose(file);

    char names[MODE_COUNT][16];
    struct CMUnitTest tests[MODE_COUNT];
    for (int i = 0; i < MODE_COUNT; i++) {
        snprintf(names[i], sizeof names[i], "mode_%02Xh", video_modes[i].number);
        tests[i] = (struct CMUnitTest){.name = names[i],
                                       .test_func = pictures_agree,
                                       .initial_state = (void *)&video_modes[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
