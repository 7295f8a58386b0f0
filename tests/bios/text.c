/* The VGA BIOS: the cursor, characters, pixels and scrolling. */
#include <string.h>

#include "caller.h"

enum { CRTC = 0x3D4, XOR = 0x80 };

static unsigned crtc_pair(uint8_t index) {
    const unsigned high = vga_register(CRTC, index);
    return high << 8 | vga_register(CRTC, index + 1);
}

static unsigned cell(unsigned page, unsigned row, unsigned column) {
    move_cursor(page, row, column);
    return VIDEO(0x0800, page << 8).ax;
}

static unsigned pixel(unsigned page, unsigned x, unsigned y) {
    return VIDEO(0x0D00, page << 8, x, y).ax & 0xFF;
}

static void each_page_has_its_cursor(void **state) {
    (void)state;
    move_cursor(0, 1, 2);
    move_cursor(3, 10, 20);
    assert_int_equal(crtc_pair(0x0E), 82);
    VIDEO(0x0503);
    VIDEO(0x0508);
    assert_int_equal(VIDEO(0x0F00).bx, 0x0300);
    assert_int_equal(crtc_pair(0x0C), 0x1800);
    assert_int_equal(crtc_pair(0x0E), 0x1800 + 820);
    assert_int_equal(VIDEO(0x0300, 0x0000).dx, 0x0102);
    type("x", 0);
    assert_int_equal(peek(TEXT_MEMORY + 0x3000 + 2 * 820, 2), 0x0700 | 'x');
    VIDEO(0x000D);
    VIDEO(0x0502);
    assert_int_equal(crtc_pair(0x0C), 0x4000);
    VIDEO(0x0013);
    move_cursor(3, 5, 6);
    assert_int_equal(VIDEO(0x0300, 0x0300).dx, 0x0506);
    assert_int_equal(VIDEO(0x0300, 0x0000).dx, 0);
}

static void cursor_shapes_are_scaled_from_eight_lines(void **state) {
    (void)state;
    static const uint16_t shapes[][2] = {{0x0607, 0x0D0E}, {0x0007, 0x000F}, {0x0407, 0x080F},
                                         {0x0001, 0x0001}, {0x0D0E, 0x0D0E}, {0x2000, 0x2000},
                                         {0x0100, 0x0100}};
    for (size_t i = 0; i < COUNT(shapes); i++) {
        VIDEO(0x0100, .cx = shapes[i][0]);
        assert_int_equal(crtc_pair(0x0A), shapes[i][1]);
        assert_int_equal(VIDEO(0x0300).cx, shapes[i][0]);
    }
    VIDEO(0x1201, 0x34);
    VIDEO(0x0100, .cx = 0x0607);
    assert_int_equal(crtc_pair(0x0A), 0x0607);
}

static void characters_repeat_with_or_without_attributes(void **state) {
    (void)state;
    move_cursor(1, 0, 79);
    VIDEO(0x0900 | 'a', 0x011E, 3);
    VIDEO(0x0A00 | 'b', 0x0155, 2);
    VIDEO(0x0900 | 'c', 0x0155, 0);
    assert_int_equal(cell(1, 0, 79), 0x1E00 | 'b');
    assert_int_equal(cell(1, 1, 0), 0x1E00 | 'b');
    assert_int_equal(cell(1, 1, 1), 0x1E00 | 'a');
    assert_int_equal(cell(1, 1, 2), 0x0720);
}

static void the_teletype_wraps_and_scrolls(void **state) {
    (void)state;
    type("\bab\bc\r\nd", 0);
    assert_int_equal(peek(TEXT_MEMORY, 4), 0x07630761);
    assert_int_equal(VIDEO(0x0300).dx, 0x0101);
    move_cursor(0, 24, 0);
    VIDEO(0x0920, 0x4F, 1);
    move_cursor(0, 24, 79);
    type("yz", 0);
    assert_int_equal(VIDEO(0x0300).dx, 0x1801);
    assert_int_equal(cell(0, 0, 0), 0x0700 | 'd');
    assert_int_equal(cell(0, 23, 79), 0x0700 | 'y');
    assert_int_equal(cell(0, 24, 0), 0x4F00 | 'z');
}

static void count_tone(void *context, const dc_event *event) {
    *(unsigned *)context += event->value == 1331;
}

static void the_bell_beeps(void **state) {
    (void)state;
    unsigned tones = 0;
    dc_listen(pc->machine, DC_EVENT_SPEAKER, count_tone, &tones);
    type("\a", 0);
    assert_int_equal(tones, 1);
    assert_in_range(dc_nanoseconds_in(pc->machine, dc_count(pc->machine).clocks) / 1000000, 124,
                    125);
    assert_int_equal(port_in(0x61) & 3, 0);
    assert_int_equal(VIDEO(0x0300).dx, 0);
}

static void strings_take_attributes_and_move_the_cursor_as_asked(void **state) {
    (void)state;
    dc_poke(pc->machine, BUFFER + 8, (const uint8_t *)"a\x1E\n\007b\x2F", 6);
    VIDEO(0x1302, 0x0200, 3, 0x1805, .bp = 8);
    assert_int_equal(VIDEO(0x0300, 0x0200).dx, 0);
    assert_int_equal(cell(2, 23, 5), 0x1E00 | 'a');
    assert_int_equal(cell(2, 24, 6), 0x2F00 | 'b');
    VIDEO(0x1301, 0x0071, 2, 0x0105, .bp = 8);
    assert_int_equal(VIDEO(0x0300).dx, 0x0107);
    assert_int_equal(cell(0, 1, 6), 0x711E);
}

static void scrolling_follows_the_data_areas_columns(void **state) {
    (void)state;
    poke(DATA_AREA + 0x4A, 2, 90);
    poke(TEXT_MEMORY + 2 * (90 + 85), 2, 0x0741);
    VIDEO(0x0601, 0x1700, 0, 0xFFFF);
    assert_int_equal(peek(TEXT_MEMORY + 2 * 85, 2), 0x0741);
    assert_int_equal(peek(TEXT_MEMORY + 2 * (25 * 90 - 1), 4), 0x07201720);
}

static void pixels_are_where_the_beam_shows_them(void **state) {
    (void)state;
    for (const video_mode *mode = video_modes; mode < video_modes + MODE_COUNT; mode++) {
        if (mode->colours == 0) {
            continue;
        }
        const unsigned page = mode->pages - 1;
        const unsigned width = mode->columns * 8;
        const unsigned height = mode->rows * mode->character_height;
        VIDEO(mode->number);
        VIDEO(0x0500 | page);
        VIDEO(0x0C01, page << 8, width - 2, height - 1);
        show();
        const unsigned dots = mode->picture_width / width;
        assert_int_not_equal(guest_pixel(pc, 640 - 2 * dots, mode->picture_height - 1), 0);
        assert_int_equal(guest_pixel(pc, 640 - 3 * dots, mode->picture_height - 1), 0);
        assert_int_equal(guest_pixel(pc, 639, mode->picture_height - 1), 0);

        const unsigned most = mode->colours - 1;
        VIDEO(0x0C00 | XOR | most, page << 8, width - 2, height - 1);
        assert_int_equal(pixel(page, width - 2, height - 1), most == 255 ? most : most ^ 1);
    }
}

static void expect_glyph(const video_mode *mode, unsigned character, unsigned column, unsigned ink,
                         unsigned paper) {
    const bool upper = mode->number <= 6 && character >= 128;
    const unsigned height = mode->character_height;
    const uint32_t glyph = follow(4 * (upper ? 0x1F : 0x43)) + (character - 128 * upper) * height;
    for (unsigned dot = 0; dot < 8 * height; dot++) {
        const bool set = peek(glyph + dot / 8, 1) & 0x80 >> dot % 8;
        assert_int_equal(pixel(0, 8 * column + dot % 8, 3 * height + dot / 8), set ? ink : paper);
    }
}

static void graphics_modes_draw_and_recognise_glyphs(void **state) {
    (void)state;
    for (const video_mode *mode = video_modes; mode < video_modes + MODE_COUNT; mode++) {
        if (mode->colours == 0) {
            continue;
        }
        const unsigned ink = mode->colours > 2 ? 2 : 1;
        VIDEO(mode->number);
        move_cursor(0, 3, 5);
        VIDEO(0x09DB, 1, 3);
        VIDEO(0x0900 | 'R', ink, 2);
        expect_glyph(mode, 'R', 6, ink, 0);
        move_cursor(0, 3, 7);
        if (mode->colours == 256) {
            VIDEO(0x0A9C, 0x0781, 1);
            expect_glyph(mode, 0x9C, 7, 0x81, 7);
        } else {
            VIDEO(0x0A9C, XOR | ink, 1);
            expect_glyph(mode, 0x9C, 7, ink ^ 1, 1);
        }
        type("\x9C", 1);
        assert_int_equal(cell(0, 3, 5), 'R');
        assert_int_equal(cell(0, 3, 7), 0x9C);
    }
}

/* Letters in a block of cells at the screen's corner, and the same kept in C. */
static void windows_scroll_in_every_mode(void **state) {
    (void)state;
    enum { SIDE = 5 };
    uint64_t seed = 6;
    for (const video_mode *mode = video_modes; mode < video_modes + MODE_COUNT; mode++) {
        const unsigned origin = (mode->rows - SIDE) << 8 | (mode->columns - SIDE);
        const unsigned page = mode->pages - 1;
        char cells[SIDE][SIDE];
        VIDEO(mode->number);
        VIDEO(0x0500 | page);
        for (unsigned i = 0; i < SIDE * SIDE; i++) {
            cells[i / SIDE][i % SIDE] = (char)('A' + i);
            VIDEO(0x0200, page << 8, .dx = origin + (i / SIDE << 8) + i % SIDE);
            VIDEO(0x0900 | ('A' + i), page << 8 | 1, 1);
        }
        for (int round = 0; round < 4; round++) {
            const int top = test_random(&seed) % 2;
            const int left = test_random(&seed) % 3;
            const int right = left + test_random(&seed) % 3;
            const int rows = round == 3 ? 0 : 1 + test_random(&seed) % 2;
            const bool down = round % 2;
            VIDEO((down ? 0x0700 : 0x0600) | rows, 0, origin + (top << 8 | left),
                  origin + ((round == 3 ? 1 : 9) << 8 | right));
            char before[SIDE][SIDE];
            memcpy(before, cells, sizeof cells);
            for (int i = 0; i < SIDE * SIDE; i++) {
                const int row = i / SIDE;
                const int column = i % SIDE;
                const int from = down ? row - rows : row + rows;
                if (row >= top && (rows != 0 || row <= 1) && column >= left && column <= right) {
                    const bool kept = rows != 0 && from >= top && from < SIDE;
                    cells[row][column] = kept ? before[from][column] : mode->colours ? 0 : ' ';
                }
                assert_int_equal(cell(page, (origin >> 8) + row, (origin & 0xFF) + column) & 0xFF,
                                 cells[row][column]);
            }
        }
        if (mode->colours >= 16) {
            VIDEO(0x0600, 0x0900, origin, origin);
            assert_int_equal(
                pixel(page, (origin & 0xFF) * 8 + 7, (origin >> 8) * mode->character_height), 9);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BIOS_TEST(each_page_has_its_cursor),
        BIOS_TEST(cursor_shapes_are_scaled_from_eight_lines),
        BIOS_TEST(characters_repeat_with_or_without_attributes),
        BIOS_TEST(the_teletype_wraps_and_scrolls),
        BIOS_TEST(the_bell_beeps),
        BIOS_TEST(strings_take_attributes_and_move_the_cursor_as_asked),
        BIOS_TEST(scrolling_follows_the_data_areas_columns),
        BIOS_TEST(pixels_are_where_the_beam_shows_them),
        BIOS_TEST(graphics_modes_draw_and_recognise_glyphs),
        BIOS_TEST(windows_scroll_in_every_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
