/* How the host's folder looks to a guest, and that nothing else is in reach. */
#include "rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

static void names_and_aliases(void **state) {
    static const char *const names[] = {"a long name 2.text",
                                        "a long name 1.text",
                                        "alongn~1.tex",
                                        "Mixed.Txt",
                                        "mixed.txt",
                                        "con.txt",
                                        "two.dots.c",
                                        "caf\xC3\xA9",
                                        "\xE6\x97\xA5.txt",
                                        "a+b",
                                        "my file",
                                        ".hidden"};
    rig *t = *state;
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        char path[64];
        snprintf(path, sizeof path, "drive/%s", names[i]);
        write_text(path, names[i]);
    }
    rig_start(t, true);
    assert_string_equal(dos_list(t, "*.*"),
                        "ALONGN~1.TEX ALONGN~2.TEX ALONGN~3.TEX A_B~1 CAFE CALLER.COM CON~1.TXT "
                        "MIXED.TXT MIXED~1.TXT MYFILE~1 TWODOT~1.C _~1.TXT");
    assert_string_equal(dos_load(t, "ALONGN~1.TEX"), "alongn~1.tex");
    assert_string_equal(dos_load(t, "alongn~2.tex"), "a long name 1.text");
    assert_string_equal(dos_load(t, "MIXED.TXT"), "Mixed.Txt");
    assert_string_equal(dos_load(t, "caf\x82"), "caf\xC3\xA9");

    dos_save(t, "ALONGN~3.TEX", "changed");
    assert_string_equal(text_of("drive/a long name 2.text"), "changed");
    dos_save(t, "my \x84.sav", "made");
    assert_string_equal(text_of("drive/MY \xC3\x84.SAV"), "made");
    rig_start(t, true);
    assert_string_equal(dos_load(t, "my \x84.sav"), "made");
}

static void aliases_count_past_nine(void **state) {
    rig *t = *state;
    for (int i = 10; i < 22; i++) {
        char path[64];
        snprintf(path, sizeof path, "drive/picture %d.pcx", i);
        write_text(path, path);
    }
    rig_start(t, false);
    assert_string_equal(dos_load(t, "PICTUR~9.PCX"), "drive/picture 18.pcx");
    assert_string_equal(dos_load(t, "PICTU~12.PCX"), "drive/picture 21.pcx");
}

static void nothing_depends_on_the_host(void **state) {
    rig *t = *state;
    dc_clock clocks[2];
    write_text("drive/data", "data");
    for (int run = 0; run < 2; run++) {
        rig_start(t, false);
        dos_path(t, 0x4E00, "DATA");
        /* Archive; noon on 1 January 1993; four bytes. */
        assert_memory_equal(rig_text(t, 0x80 + 0x15), "\x20\0\x60\x21\x1A\4\0\0\0", 9);
        assert_int_equal(dos(t, 0x3600, 0, 0, 0), 32);
        assert_int_equal(t->r.general[DC_BX], 16384);
        dos_load(t, "DATA");
        dos_save(t, "SCORES", "1");
        clocks[run] = dc_count(t->g->machine).clocks;
        assert_int_equal(utime("drive/data", &(struct utimbuf){1, 1}), 0);
        assert_int_equal(chmod("drive/data", 0444), 0);
        write_text("drive/a screenshot.png", "");
        write_text("drive/scores", "from the last run");
    }
    assert_int_equal(clocks[0], clocks[1]);
}

static void contents_are_pinned(void **state) {
    rig *t = *state;
    write_text("drive/data", "first");
    rig_start(t, false);
    assert_string_equal(dos_load(t, "DATA"), "first");
    write_text("drive/data", "second");
    write_text("drive/late", "");
    assert_string_equal(dos_load(t, "DATA"), "first");
    assert_string_equal(dos_list(t, "*.*"), "CALLER.COM DATA");
}

static void expect_out_of_reach(rig *t, const char *path) {
    static const uint16_t calls[] = {0x3D00, 0x3D02, 0x3C00, 0x5B00, 0x4100,
                                     0x4300, 0x3900, 0x3A00, 0x3B00, 0x4E00};
    for (size_t i = 0; i < sizeof calls / sizeof calls[0]; i++) {
        if (dos_path(t, calls[i], path) >= 0) {
            fail_msg("function %04Xh reached %s", calls[i], path);
        }
    }
    assert_true(dos_rename(t, path, "TAKEN") < 0);
    assert_true(dos_rename(t, "CALLER.COM", path) < 0);
}

static void no_path_or_link_leads_out(void **state) {
    static const char *const paths[] = {"..\\secret",
                                        "../secret",
                                        "\\..\\secret",
                                        "C:..\\secret",
                                        "sub\\..\\..\\secret",
                                        ".. \\secret",
                                        "...\\secret",
                                        "..",
                                        "D:secret",
                                        "A:\\secret",
                                        "\\\\host\\share\\secret",
                                        "nul\\..\\..\\secret",
                                        "file",
                                        "up",
                                        "up\\secret",
                                        "sub\\chain",
                                        "dangling",
                                        "loop",
                                        "beside\\secret",
                                        "pipe",
                                        ".hidden"};
    rig *t = *state;
    make_folder("drive/sub");
    make_folder("drive2");
    write_text("secret", "secret");
    write_text("drive2/secret", "secret");
    write_text("drive/.hidden", "secret");
    assert_false(symlink("../secret", "drive/file") || symlink("..", "drive/up") ||
                 symlink("../file", "drive/sub/chain") || symlink("../made", "drive/dangling") ||
                 symlink("loop", "drive/loop") || symlink("../drive2", "drive/beside") ||
                 mkfifo("drive/pipe", 0666));
    rig_start(t, true);
    for (size_t i = 0; i < sizeof paths / sizeof paths[0]; i++) {
        expect_out_of_reach(t, paths[i]);
    }
    char absolute[4096];
    assert_non_null(realpath("secret", absolute));
    absolute[1000] = '\0';
    expect_out_of_reach(t, absolute);
    assert_string_equal(dos_list(t, "*.*"), "CALLER.COM SUB");

    dos_save(t, "/dev/nul", "gone");
    dos_save(t, "LPT1", "gone");
    assert_true(dc_flush_files(t->g->machine, NULL));
    assert_string_equal(names_in("."), "drive drive2 secret");
    assert_string_equal(names_in("drive"),
                        ".hidden beside caller.com dangling file loop pipe sub up");
    assert_string_equal(text_of("secret"), "secret");
}

static void a_link_inside_the_drive_is_followed(void **state) {
    rig *t = *state;
    make_folder("drive/real");
    write_text("drive/real/data", "data");
    assert_false(symlink("real", "drive/folder") || symlink("real/data", "drive/file"));
    rig_start(t, true);
    assert_string_equal(dos_load(t, "FOLDER\\DATA"), "data");
    dos_save(t, "FILE", "new");
    assert_string_equal(text_of("drive/real/data"), "new");
}

static void a_link_that_appears_later_is_not_followed(void **state) {
    rig *t = *state;
    make_folder("outside");
    make_folder("drive/sub");
    write_text("outside/data", "secret");
    write_text("drive/sub/data", "data");
    write_text("drive/pipe", "");
    rig_start(t, true);
    assert_string_equal(dos_list(t, "SUB\\D*"), "DATA");
    assert_false(rename("drive/sub", "drive/old") || symlink("../outside", "drive/sub") ||
                 unlink("drive/pipe") || mkfifo("drive/pipe", 0666));
    assert_string_equal(dos_load(t, "SUB\\DATA"), "(error 5)");
    assert_string_equal(dos_load(t, "PIPE"), "(error 5)");
    dos_save(t, "SUB\\NEW", "new");
    assert_false(dc_flush_files(t->g->machine, NULL));
    assert_string_equal(names_in("outside"), "data");
}

int test_sandbox(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(names_and_aliases),
        RIG_TEST(aliases_count_past_nine),
        RIG_TEST(nothing_depends_on_the_host),
        RIG_TEST(contents_are_pinned),
        RIG_TEST(no_path_or_link_leads_out),
        RIG_TEST(a_link_inside_the_drive_is_followed),
        RIG_TEST(a_link_that_appears_later_is_not_followed),
    };
    return cmocka_run_group_tests_name("sandbox", tests, NULL, NULL);
}
