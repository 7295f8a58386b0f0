/* Drives the VGA with no CPU, as another emulator would: sets mode 13h through the ports, writes a
 * disc into video memory, and changes the background's colour on every scan line.
 * Usage: vga_alone PICTURE.ppm */
#include <dotclock/vga.h>
#include <inttypes.h>
#include <stdio.h>

enum { ATTRIBUTE = 0x3C0, MISC = 0x3C2, SEQUENCER = 0x3C4, DAC_INDEX = 0x3C8, DAC_DATA = 0x3C9 };
enum { GRAPHICS = 0x3CE, CRTC = 0x3D4, STATUS = 0x3DA };
enum { NOT_DISPLAYING = 1, RETRACE = 8, PALETTE_ON = 0x20 };

/* Our own idea of time: a 10 MHz clock, and one tick for each access. */
typedef struct bus {
    dc_vga *vga;
    dc_clock clock;
} bus;

static void out(bus *b, uint16_t port, unsigned value) {
    dc_vga_out(b->vga, b->clock++, port, (uint8_t)value);
}

static void wait_for(bus *b, uint8_t bit, bool set) {
    while (((dc_vga_in(b->vga, b->clock++, STATUS) & bit) != 0) != set) {
    }
}

static void set_registers(bus *b, uint16_t port, const uint8_t *values, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        out(b, port, i);
        out(b, port == ATTRIBUTE ? port : port + 1, values[i]);
    }
}

static void set_mode_13h(bus *b) {
    static const uint8_t sequencer[] = {0x03, 0x01, 0x0F, 0x00, 0x0E};
    static const uint8_t crtc[] = {0x5F, 0x4F, 0x50, 0x82, 0x54, 0x80, 0xBF, 0x1F, 0x00,
                                   0x41, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x9C, 0x8E,
                                   0x8F, 0x28, 0x40, 0x96, 0xB9, 0xA3, 0xFF};
    static const uint8_t graphics[] = {0, 0, 0, 0, 0, 0x40, 0x05, 0x0F, 0xFF};
    static const uint8_t attribute[] = {0,  1,  2,  3,  4,  5,    6, 7,    8, 9, 10,
                                        11, 12, 13, 14, 15, 0x41, 0, 0x0F, 0, 0};
    out(b, MISC, 0x63);
    set_registers(b, SEQUENCER, sequencer, sizeof sequencer);
    set_registers(b, CRTC, crtc, sizeof crtc);
    set_registers(b, GRAPHICS, graphics, sizeof graphics);
    set_registers(b, ATTRIBUTE, attribute, sizeof attribute);
    out(b, ATTRIBUTE, PALETTE_ON);
}

static void set_colour(bus *b, unsigned index, unsigned red, unsigned green, unsigned blue) {
    out(b, DAC_INDEX, index);
    out(b, DAC_DATA, red);
    out(b, DAC_DATA, green);
    out(b, DAC_DATA, blue);
}

static void draw_sunset(bus *b) {
    set_colour(b, 1, 63, 56, 24);
    for (int y = 0; y < 200; y++) {
        for (int x = 0; x < 320; x++) {
            const bool sun = 25 * (x - 160) * (x - 160) + 36 * (y - 170) * (y - 170) < 90000;
            dc_vga_write(b->vga, b->clock++, (uint32_t)(0xA0000 + y * 320 + x), sun);
        }
    }
    wait_for(b, RETRACE, true);
    for (unsigned line = 0; line < 400; line++) {
        set_colour(b, 0, 8 + line * 55 / 400, line * line / 6000, 28 - line / 20);
        wait_for(b, NOT_DISPLAYING, false);
        wait_for(b, NOT_DISPLAYING, true);
    }
    wait_for(b, RETRACE, true);
}

int main(int argc, char **argv) {
    bus b = {dc_vga_create(&(dc_vga_config){.speed = {10000000, 1}}), 0};
    FILE *file = argc == 2 ? fopen(argv[1], "wb") : NULL;
    if (b.vga == NULL || file == NULL) {
        fprintf(stderr, "usage: vga_alone PICTURE.ppm\n");
        return 1;
    }
    set_mode_13h(&b);
    draw_sunset(&b);

    const dc_picture picture = dc_vga_picture(b.vga);
    fprintf(file, "P6\n%d %d\n255\n", picture.width, picture.height);
    fwrite(picture.rgb, 3, (size_t)picture.width * picture.height, file);
    printf("%016" PRIx64 "\n", dc_vga_hash(b.vga));
    dc_vga_destroy(b.vga);
    return fclose(file) != 0;
}
