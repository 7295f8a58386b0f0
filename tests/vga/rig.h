/* A VGA with no CPU, driven through its public interface. */
#ifndef TEST_VGA_RIG_H
#define TEST_VGA_RIG_H

#include "guest.h"

#include "dotclock/vga_inspect.h"

typedef enum rig_mode { MODE_03, MODE_04, MODE_0D, MODE_12, MODE_13, MODE_X, MODE_360 } rig_mode;
enum { RIG_MODES = MODE_360 + 1 };

enum { SEQUENCER = 0x3C4, GRAPHICS = 0x3CE, CRTC = 0x3D4, STATUS = 0x3DA, VIDEO = 0xA0000 };

typedef struct rig {
    dc_vga *vga;
    dc_clock clock;
} rig;

/* One clock to a dot of the 25 MHz modes. */
dc_vga_config rig_config(void);

/* The mode is set, with the beam at line 0, dot 0 of frame 1. The CRTC is unlocked, the attribute
 * palette is the identity, and DAC entry i is the colour that rig_colour(i) gives. */
rig rig_start_with(rig_mode mode, dc_vga_config config);
rig rig_start(rig_mode mode);
void rig_free(rig *r);

uint32_t rig_colour(unsigned index);

void rig_out(rig *r, uint16_t port, uint8_t value);
uint8_t rig_in(rig *r, uint16_t port);
void rig_set(rig *r, uint16_t index_port, uint8_t index, uint8_t value);
uint8_t rig_get(rig *r, uint16_t index_port, uint8_t index);
void rig_attribute(rig *r, uint8_t index, uint8_t value);
void rig_dac(rig *r, uint8_t index, uint8_t red, uint8_t green, uint8_t blue);
void rig_write(rig *r, uint32_t address, uint8_t value);
uint8_t rig_read(rig *r, uint32_t address);

/* Fills the planes behind the graphics controller's back, with the low byte for plane 0. */
void rig_store(rig *r, uint16_t offset, uint32_t word);

/* Fills all of memory with rig_pattern. */
void rig_fill(rig *r);
uint8_t rig_pattern(unsigned offset, unsigned plane);

/* Time passes until the beam next gets there, or until that many more frames have ended. */
void rig_go_to(rig *r, unsigned line, unsigned dot);
void rig_frames(rig *r, unsigned count);

/* Of the last complete frame, as 0xRRGGBB. */
uint32_t rig_pixel(rig *r, unsigned x, unsigned y);

/* Requires the last frame to have this size, and each pixel the colour that `rule` gives. */
typedef uint32_t picture_rule(unsigned x, unsigned y);
void expect_picture(dc_picture picture, unsigned width, unsigned height, picture_rule *rule);

#endif
