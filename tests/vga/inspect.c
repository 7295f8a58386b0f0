/* What dotclock/vga_inspect.h answers. */
#include "rig.h"

static void timing_of_text_mode(void **state) {
    (void)state;
    rig r = rig_start(MODE_03);
    const dc_vga_timing timing = dc_vga_get_timing(r.vga);
    const dc_vga_axis horizontal = {900, 720, 81 * 9, 99 * 9, 85 * 9, 97 * 9};
    const dc_vga_axis vertical = {449, 400, 407, 442, 412, 414};
    assert_memory_equal(&timing.horizontal, &horizontal, sizeof horizontal);
    assert_memory_equal(&timing.vertical, &vertical, sizeof vertical);
    assert_int_equal(timing.dot_hz, 28322000);
    assert_int_equal(timing.row_lines, 16);
    assert_true(timing.text && timing.visible && !timing.colours_256);
    rig_free(&r);
}

static void the_half_drawn_frame_and_its_lines(void **state) {
    (void)state;
    rig r = rig_start(MODE_X);
    rig_set(&r, CRTC, 0x0C, 0x10);
    rig_set(&r, CRTC, 0x07, 0x2E);
    rig_set(&r, CRTC, 0x09, 0x01);
    rig_set(&r, CRTC, 0x18, 99);
    rig_frames(&r, 1);
    rig_go_to(&r, 120, 33);
    dc_vga_advance(r.vga, r.clock);
    assert_int_equal(r.clock, (527 + 120) * 800 + 33);
    const dc_vga_progress progress = dc_vga_half_drawn(r.vga);
    assert_int_equal(progress.rows, 120);
    assert_int_equal(progress.dots, 33);

    dc_vga_line line;
    assert_true(dc_vga_get_line(r.vga, DC_VGA_LAST_FRAME, 11, &line));
    assert_int_equal(line.row_address, 5 * 80);
    assert_true(dc_vga_get_line(r.vga, DC_VGA_CURRENT_FRAME, 11, &line));
    assert_int_equal(line.row_address, 0x1000 + 5 * 80);
    assert_true(line.row_scan == 1 && line.line_compare == 99 && !line.split);
    assert_true(dc_vga_get_line(r.vga, DC_VGA_CURRENT_FRAME, 120, &line));
    assert_true(line.split && line.row_address == 10 * 80 && line.start_address == 0x1000);
    assert_false(dc_vga_get_line(r.vga, DC_VGA_CURRENT_FRAME, 121, &line));
    dc_vga_pixel pixel;
    assert_true(dc_vga_get_pixel(r.vga, DC_VGA_CURRENT_FRAME, 32, 120, &pixel));
    assert_false(dc_vga_get_pixel(r.vga, DC_VGA_CURRENT_FRAME, 33, 120, &pixel));
    assert_true(dc_vga_clock_at(r.vga, 527, 0) == DC_NEVER);
    rig_free(&r);
}

static bool is_shown_at(rig *r, const dc_vga_pixel *pixel) {
    dc_vga_place places[32];
    const size_t count = dc_vga_find_offset(r->vga, pixel->offset, places, 32);
    for (size_t i = 0; i < count && i < 32; i++) {
        if (places[i].line == pixel->beam.line &&
            (unsigned)(pixel->beam.dot - places[i].dot) < places[i].dots) {
            return true;
        }
    }
    return false;
}

/* The index explains the colour, the offset leads back, and the named bits are what decide it. */
static void pixels_lead_to_memory_and_back(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (unsigned i = 0; i < 8 * RIG_MODES; i++) {
        rig r = rig_start(i % RIG_MODES);
        rig_fill(&r);
        rig_attribute(&r, 0x13, 2);
        rig_frames(&r, 2);
        const unsigned x = test_random(&seed) % 640;
        const unsigned y = test_random(&seed) % 400;
        dc_vga_pixel pixel;
        assert_true(dc_vga_get_pixel(r.vga, DC_VGA_LAST_FRAME, x, y, &pixel));
        assert_true(pixel.from_memory && pixel.beam.frame == 2 && pixel.beam.dot == x);
        assert_int_equal(rig_pixel(&r, x, y), rig_colour(pixel.index));
        assert_true(is_shown_at(&r, &pixel));

        uint32_t word = 0;
        for (unsigned plane = 0; plane < 4; plane++) {
            word |= pixel.planes >> plane & 1 ? (uint32_t)pixel.bits << 8 * plane : 0;
        }
        rig_store(&r, pixel.offset, ~word);
        rig_frames(&r, 1);
        assert_int_equal(rig_pixel(&r, x, y), rig_colour(0));
        rig_free(&r);
    }
}

static void where_accesses_go(void **state) {
    (void)state;
    rig r = rig_start(MODE_13);
    dc_vga_access access = dc_vga_write_target(r.vga, VIDEO + 0x1236);
    assert_true(access.offset == 0x1234 && access.planes == 4 && !access.from_latches);
    assert_int_equal(dc_vga_write_target(r.vga, 0xB8000).planes, 0);
    rig_set(&r, SEQUENCER, 4, 0x06);
    rig_set(&r, GRAPHICS, 5, 0x41);
    rig_set(&r, GRAPHICS, 4, 3);
    access = dc_vga_write_target(r.vga, VIDEO + 0x1236);
    assert_true(access.offset == 0x1236 && access.planes == 15 && access.from_latches);
    assert_int_equal(dc_vga_read_source(r.vga, VIDEO).planes, 8);
    rig_free(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(timing_of_text_mode),
        cmocka_unit_test(the_half_drawn_frame_and_its_lines),
        cmocka_unit_test(pixels_lead_to_memory_and_back),
        cmocka_unit_test(where_accesses_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
