// The engine's services, which need a machine. The first argument picks what to try.
#include "stamp.h"

extern const blob_t packed_file;

// Volatile, so that the compiler must call the helpers.
static void arithmetic_and_memory(void) {
    volatile int64_t big = -123456789012345678;
    volatile int64_t divisors[] = {1000, -98765432109};
    ASSERT(big / divisors[0] == -123456789012345 && big % divisors[0] == -678);
    ASSERT(big / divisors[1] == 1249999 && big % divisors[1] == -97641527787);
    ASSERT((uint64_t)-big / (uint64_t)divisors[0] == 123456789012345);
    ASSERT((uint64_t)-big % (uint64_t)divisors[0] == 678);
    ASSERT(fixed_div(FIXED(-7.5), FIXED(2.5)) == FIXED(-3));

    char text[] = "0123456789";
    volatile size_t five = 5;
    memmove(text + 2, text, five);
    ASSERT(strcmp(text, "0101234789") == 0);
    memmove(text, text + 3, five);
    ASSERT(memset(text + 4, 'x', five) == text + 4 && strcmp(text, "1234xxxxx9") == 0);
    ASSERT(strcmp("ab", "abc") < 0 && strcmp("b", "abc") > 0);

    far_t block = far_alloc(150000);
    far_fill(block, 1, 150000);
    far_fill(block + 1, 2, 70001);
    far_copy(block + 75001, block, 70003);
    ASSERT(far_read16(block + 75001) == 0x0201 && far_read16(block + 145002) == 0x0102);
    ASSERT(far_alloc(far_largest() + 1) == 0 && far_alloc(far_largest()) != 0);
}

static void files(void) {
    blob_t contents;
    ASSERT(file_load(&contents, "packed.Bin") && contents.data == packed_file.data);
    ASSERT(far_read8(contents.data) == 'a' && far_read8(contents.data + 70002) == 'z');
    file_unload(&contents);
    ASSERT(!file_load(&contents, "PACKED.BI") && !file_load(&contents, "NONE.DAT"));
    if (system_has_dos()) {
        // This program is on drive C:, and ends with the packed file and some padding.
        uint32_t room = far_largest();
        ASSERT(file_load(&contents, "SERVICES.EXE") && contents.size > 70003);
        uint32_t last = packed_file.data - far_address(NULL) + 32 + 70002;
        ASSERT(far_read16(contents.data) == 0x5A4D && far_read8(contents.data + last) == 'z');
        file_unload(&contents);
        ASSERT(far_largest() == room);

        file_t file;
        char tail[40] = "";
        ASSERT(file_open(&file, "services.exe"));
        file.position = last;
        ASSERT(file_read(&file, far_address(tail), sizeof tail) == file.size - last);
        ASSERT(tail[0] == 'z' && file_read(&file, far_address(tail), 1) == 0);
        file_close(&file);
    }
}

// Nothing here depends on speed, since QEMU runs it too.
static void self_checks(void) {
    files();
    pages_t pages;
    video_open(VIDEO_Z);
    ASSERT(!pages_open(&pages, (pages_setup_t){.count = 3}));
    ASSERT(pages_open(&pages, (pages_setup_t){.count = 2}));
    ASSERT(pages.page[0].pixels == 0xA0000 && pages.page[1].pixels == 0xA8000);

    surface_t *screen = video_open(VIDEO_13H);
    text_draw(screen, 0, 0, 5, " \n\xDD"); // the left half block
    ASSERT(read_pixel(screen, 3, 15) == 5 && read_pixel(screen, 4, 15) == 0);

    // The bar fills columns 0 to 24, and the mark is half of the way to column 99.
    meter_draw(&(meter_t){.load = 25, .peak = 50}, screen, (rect_t){0, 20, 100, 2}, 7, 9);
    for (int x = 0; x <= 100; x++) {
        ASSERT(read_pixel(screen, x, 21) == (x < 25 || x == 49 ? 7 : x < 100 ? 9 : 0));
    }

    raster_set_color(200, (rgb_t){1, 22, 63});
    port_out8(0x3C7, 200);
    ASSERT(port_in8(0x3C9) == 1);
    ASSERT(port_in8(0x3C9) == 22);
    ASSERT(port_in8(0x3C9) == 63);

    static const note_t blip = {440, 440, 2, false};
    static const sound_t sound = {&blip, 1, 0};
    sound_play(&sound);
    for (int tick = 0; tick < 4; tick++) {
        sound_tick();
        ASSERT(sound_playing() == (tick < 2));
    }

    arithmetic_and_memory();
    log_line("all well %s DOS", system_has_dos() ? "with" : "without");
}

// Logs each tick's input, until Esc.
static void input(void) {
    video_open(VIDEO_13H);
    keyboard_open();
    ASSERT(mouse_open());
    log_line("ready");
    while (!key_pressed(KEY_ESC)) {
        video_wait_retrace();
        keyboard_poll();
        mouse_t mouse = mouse_poll();
        if (key_any()) {
            log_line("key %x, left %d, space %d", key_any(), key_held(KEY_LEFT),
                     key_held(KEY_SPACE));
        }
        if (mouse.pressed) {
            log_line("click %u at %d,%d", mouse.pressed, mouse.x, mouse.y);
        }
    }
}

// One slow frame on the meter, and then 140 steps of a game whose drawing takes as long as the
// machine needs.
static void steps(void) {
    surface_t *screen = video_open(VIDEO_13H);
    meter_t meter = {0};
    video_wait_retrace();
    clock_delay_ms(20);
    video_wait_retrace();
    meter_update(&meter);
    ASSERT(meter.load >= 140 && meter.load <= 143 && meter.missed == 1);

    ticker_t ticker;
    video_wait_retrace();
    log_line("ready");
    ticker_start(&ticker, video_frame_ticks());
    for (int done = 0; done < 140; done += ticker_due(&ticker)) {
        draw_clear(screen, done);
        video_wait_retrace();
    }
    log_line("done");
}

// Keys are hammered while it is busy, and are all up by the end.
static void busy(void) {
    video_open(VIDEO_13H);
    keyboard_open();
    video_wait_retrace();
    log_line("ready");
    clock_delay_ms(200);
    for (int tick = 0; tick < 3; tick++) {
        keyboard_poll();
        video_wait_retrace();
    }
    ASSERT(!key_held(KEY_SPACE) && !key_held(KEY_A));
}

// Each address in a run of NOPs that ends in a 32-bit return is a function of its own.
static void fill_exit_list(void) {
    static uint8_t code[20];
    memset(code, 0x90, sizeof code);
    code[sizeof code - 2] = 0x66;
    code[sizeof code - 1] = 0xC3;
    for (int i = 0; i <= 16; i++) {
        ASSERT(system_at_exit((void (*)(void))(uintptr_t)(code + i)) == (i < 16));
    }
}

static void do_nothing(void) {
}

// Takes over all that it can, and leaves in the way that the argument says.
static void take_over(void) {
    static const note_t note = {440, 440, 100, false};
    fill_exit_list();
    video_open(VIDEO_X);
    keyboard_open();
    vblank_start(do_nothing);
    sound_play(&(sound_t){&note, 1, 0});
    sound_tick();
    ASSERT((port_in8(0x61) & 3) == 3);
    uint32_t bios_ticks = far_read32(0x46C);
    clock_delay_ms(550);
    ASSERT(int_abs((int)(far_read32(0x46C) - bios_ticks) - 10) <= 1);
    log_line("ready");
    volatile int way = next_argument();
    ASSERT(way != 1);
    system_exit(42 / way); // NOLINT(clang-analyzer-core.DivideZero): one of the ways to end
}

int main(void) {
    static void (*const parts[])(void) = {self_checks, input, steps, take_over, busy};
    parts[next_argument()]();
    return 0;
}
