/* Boot images and INT 13h. */
#include "rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LOADED = PSP * 16 + BUFFER };

/* Each sector after the first says its own number. */
static void boot(rig *t, unsigned sectors) {
    size_t size = 0;
    char *image = calloc(sectors, 512);
    memcpy(image, guest_bytes("boot", &size), 512);
    for (unsigned i = 1; i < sectors; i++) {
        snprintf(image + i * 512, 512, "%u", i);
    }
    write_bytes("drive/disk", image, sectors * 512);
    free(image);
    rig_load(t, (dc_program){.path = "drive/disk", .keep_writes = true});
}

static int disk(rig *t, uint16_t ax, unsigned cylinder, unsigned head, unsigned sector) {
    t->r.segment[DC_ES] = 0;
    return dos(t, ax, LOADED, cylinder << 8 | sector, head << 8);
}

static void a_sector_boots_without_dos(void **state) {
    rig *t = *state;
    boot(t, 1);
    assert_int_equal(t->r.segment[DC_CS], 0);
    assert_int_equal(t->r.ip, 0x7C00);
    assert_int_equal(t->r.general[DC_DX], 0);
    assert_int_equal(dc_load_segment(t->g->machine), 0);
    uint8_t vector[4];
    dc_peek(t->g->machine, 0x21 * 4, vector, sizeof vector);
    assert_int_not_equal(vector[3], 0xE0);
    assert_int_equal(disk(t, 0x0201, 79, 1, 18), 1);
    assert_int_equal(dos(t, 0x0201, LOADED, 1, 0x80), -0x0101);
    assert_int_equal(dos(t, 0x0201, LOADED, 1, 1), -0x8001);
    assert_int_equal(dos(t, 0x4100, 0x55AA, 0, 0), -0x0100);
}

static void every_standard_size(void **state) {
    static const unsigned shapes[][3] = {{40, 1, 8},  {40, 1, 9},  {40, 2, 8},
                                         {40, 2, 9},  {80, 2, 9},  {80, 2, 15},
                                         {80, 2, 18}, {80, 2, 21}, {80, 2, 36}};
    rig *t = *state;
    for (size_t i = 0; i < sizeof shapes / sizeof shapes[0]; i++) {
        const unsigned cylinders = shapes[i][0];
        const unsigned heads = shapes[i][1];
        const unsigned sectors = shapes[i][2];
        boot(t, cylinders * heads * sectors);
        assert_int_equal(dos(t, 0x0800, 0, 0, 0), 0);
        assert_int_equal(t->r.general[DC_CX], (cylinders - 1) << 8 | sectors);
        assert_int_equal(t->r.general[DC_DX], (heads - 1) << 8 | 1);
        assert_int_equal(disk(t, 0x0202, 0, heads - 1, sectors), 2);
        assert_int_equal(atoi(rig_text(t, BUFFER + 512)), heads * sectors);
        assert_int_equal(disk(t, 0x0202, cylinders - 1, heads - 1, sectors), -0x0401);
        assert_int_equal(atoi(rig_text(t, BUFFER)), cylinders * heads * sectors - 1);
        assert_int_equal(disk(t, 0x0201, 0, 0, sectors + 1), -0x0400);
        assert_int_equal(dos(t, 0x0100, 0, 0, 0), -0x0404);
    }
}

static void writes_stay_in_the_machine(void **state) {
    rig *t = *state;
    boot(t, 720);
    dc_snapshot *before = dc_snapshot_take(t->g->machine, NULL, false);
    rig_poke(t, BUFFER, "new", 4);
    assert_int_equal(disk(t, 0x0301, 0, 0, 1), 1);
    assert_int_equal(disk(t, 0x0509, 1, 0, 0), 9);
    size_t size = 0;
    uint8_t *saved = dc_state_save(t->g->machine, &size, NULL);
    assert_true(dc_flush_files(t->g->machine, NULL));
    assert_string_equal(unkept_files(t), "A:");
    assert_memory_equal(text_of("drive/disk"), "\xCD\x13", 2);

    dc_snapshot_restore(t->g->machine, before);
    dc_snapshot_free(before);
    disk(t, 0x0201, 0, 0, 1);
    assert_memory_equal(rig_text(t, BUFFER), "\xCD\x13", 2);

    boot(t, 1);
    assert_true(dc_state_load(t->g->machine, saved, size, NULL, NULL));
    free(saved);
    disk(t, 0x0213, 0, 0, 1);
    assert_string_equal(rig_text(t, BUFFER), "new");
    assert_string_equal(rig_text(t, BUFFER + 17 * 512), "17");
    assert_memory_equal(rig_text(t, BUFFER + 18 * 512), "\xF6\xF6", 2);
}

int test_boot(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_sector_boots_without_dos),
        RIG_TEST(every_standard_size),
        RIG_TEST(writes_stay_in_the_machine),
    };
    return cmocka_run_group_tests_name("boot", tests, NULL, NULL);
}
