/* The VGA BIOS: palette registers, the DAC and the CGA's colour selection. */
#include "caller.h"

/* As 0xRRGGBB, in the DAC's six bits. */
static unsigned dac(unsigned index) {
    const regs colour = VIDEO(0x1015, index);
    return (colour.dx & 0xFF00) << 8 | colour.cx;
}

static unsigned attribute(unsigned index) {
    return VIDEO(0x1007, index).bx >> 8;
}

static void mode_sets_load_the_standard_colours(void **state) {
    (void)state;
    static const uint32_t colours[][3] = {
        {0x03, 0x14, 0x2A1500}, {0x03, 0x39, 0x15153F}, {0x0D, 0x06, 0x2A1500},
        {0x0D, 0x16, 0x3F3F15}, {0x07, 0x08, 0x2A2A2A}, {0x07, 0x18, 0x3F3F3F},
        {0x13, 6, 0x2A1500},    {0x13, 17, 0x050505},   {0x13, 33, 0x10003F},
        {0x13, 40, 0x3F0000},   {0x13, 104, 0x00001C},  {0x13, 247, 0x0B0C10}};
    for (size_t i = 0; i < COUNT(colours); i++) {
        VIDEO(colours[i][0]);
        assert_int_equal(dac(colours[i][1]), colours[i][2]);
    }
}

static void palette_registers_reach_the_picture(void **state) {
    (void)state;
    VIDEO(0x0012);
    VIDEO(0x1000, 0x2400);
    show();
    assert_int_equal(guest_pixel(pc, 0, 0), 0xFF0000);
    for (unsigned i = 0; i < 17; i++) {
        poke(BUFFER + i, 1, 40 + i);
    }
    VIDEO(0x1002);
    assert_int_equal(attribute(15), 55);
    assert_int_equal(VIDEO(0x1008).bx >> 8, 56);
    VIDEO(0x1001, 0x0900);
    VIDEO(0x1009, .dx = 0x100);
    assert_int_equal(peek(BUFFER + 0x10E, 4), 9 << 16 | 55 << 8 | 54);
}

static void blinking_can_give_way_to_bright_backgrounds(void **state) {
    (void)state;
    poke(TEXT_MEMORY, 2, 0xF020);
    VIDEO(0x1003, 0);
    show();
    assert_int_equal(guest_pixel(pc, 0, 0), 0xFFFFFF);
    assert_int_equal(peek(DATA_AREA + 0x65, 1), 0x09);
    VIDEO(0x1003, 1);
    show();
    assert_int_equal(guest_pixel(pc, 0, 0), 0xAAAAAA);
}

static void colours_are_set_singly_and_in_blocks(void **state) {
    (void)state;
    VIDEO(0x1010, 200, 0x0203, 0x0100);
    assert_int_equal(dac(200), 0x010203);
    poke(BUFFER + 3, 3, 0x060504);
    VIDEO(0x1012, 198, 2);
    VIDEO(0x1017, 199, 2, 0x100);
    assert_int_equal(peek(BUFFER + 0x100, 4), 0x01060504);
    VIDEO(0x1018, 0x5A);
    assert_int_equal(port_in(0x3C6), 0x5A);
    assert_int_equal(VIDEO(0x1019).bx, 0x5A);
}

static void the_dac_has_pages(void **state) {
    (void)state;
    VIDEO(0x1013, 0x0201);
    assert_int_equal(attribute(0x14), 8);
    assert_int_equal(VIDEO(0x101A).bx, 0x0200);
    VIDEO(0x1013, 0x0100);
    VIDEO(0x1013, 0x0D01);
    assert_int_equal(attribute(0x10), 0x8C);
    assert_int_equal(VIDEO(0x101A).bx, 0x0D01);
}

static void colours_can_be_summed_to_gray(void **state) {
    (void)state;
    VIDEO(0x0013);
    VIDEO(0x101B, 40, 1);
    assert_int_equal(dac(40), 0x131313); /* 30% of 63 */
    assert_int_equal(dac(41), 0x3F1000);
    VIDEO(0x1200, 0x33);
    VIDEO(0x1010, 1, 0x3F00);
    assert_int_equal(dac(1), 0x252525);
    VIDEO(0x0013);
    assert_int_equal(dac(32), 0x070707);
    assert_int_equal(dac(15), 0x3F3F3F);
}

static void a_mode_set_can_leave_the_palette(void **state) {
    (void)state;
    VIDEO(0x1201, 0x31);
    VIDEO(0x1010, 1, 0x0203, 0x0100);
    VIDEO(0x1000, 0x2A05);
    VIDEO(0x0012);
    assert_int_equal(dac(1), 0x010203);
    assert_int_equal(attribute(5), 0x2A);
    assert_int_equal(attribute(0x10) << 8 | attribute(0x12), 0x010F);
}

static void the_cgas_palettes_work(void **state) {
    (void)state;
    VIDEO(0x0004);
    poke(TEXT_MEMORY, 1, 0x1B);
    static const uint32_t steps[][5] = {{0x0101, 0x000000, 0x55FFFF, 0xFF55FF, 0xFFFFFF},
                                        {0x0100, 0x000000, 0x55FF55, 0xFF5555, 0xFFFF55},
                                        {0x0009, 0x5555FF, 0x00AA00, 0xAA0000, 0xAA5500}};
    for (size_t i = 0; i < COUNT(steps); i++) {
        VIDEO(0x0B00, steps[i][0]);
        show();
        for (unsigned colour = 0; colour < 4; colour++) {
            assert_int_equal(guest_pixel(pc, 2 * colour, 0), steps[i][1 + colour]);
        }
    }
    assert_int_equal(peek(DATA_AREA + 0x66, 1), 0x09);
    VIDEO(0x0003);
    VIDEO(0x0B00, 0x0004);
    assert_int_equal(attribute(0x11) << 8 | attribute(0), 0x0400);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BIOS_TEST(mode_sets_load_the_standard_colours),
        BIOS_TEST(palette_registers_reach_the_picture),
        BIOS_TEST(blinking_can_give_way_to_bright_backgrounds),
        BIOS_TEST(colours_are_set_singly_and_in_blocks),
        BIOS_TEST(the_dac_has_pages),
        BIOS_TEST(colours_can_be_summed_to_gray),
        BIOS_TEST(a_mode_set_can_leave_the_palette),
        BIOS_TEST(the_cgas_palettes_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
