/* The VGA's registers by name, and the fields in each. */
#ifndef INSPECT_REGISTERS_H
#define INSPECT_REGISTERS_H

#include "dotclock/vga_inspect.h"

/* A group plus an index: GROUP_CRTC + 0x0C is the start address's high byte. */
typedef uint16_t vga_register;

enum {
    GROUP_GENERAL = 0x000,
    GROUP_SEQUENCER = 0x100,
    GROUP_GRAPHICS = 0x200,
    GROUP_CRTC = 0x300,
    GROUP_ATTRIBUTE = 0x400,
    GROUP_DAC = 0x500,
    GROUP_MASK = 0xF00,

    REGISTER_MISC = GROUP_GENERAL,
    REGISTER_FEATURE,
    REGISTER_PEL_MASK,
    REGISTER_OVERFLOW = GROUP_CRTC + 0x07,
    REGISTER_MAXIMUM_SCAN_LINE = GROUP_CRTC + 0x09,
    REGISTER_START_HIGH = GROUP_CRTC + 0x0C,
    REGISTER_START_LOW = GROUP_CRTC + 0x0D,
    REGISTER_OFFSET = GROUP_CRTC + 0x13,
    REGISTER_LINE_COMPARE = GROUP_CRTC + 0x18,
    REGISTER_PEL_PANNING = GROUP_ATTRIBUTE + 0x13,
    REGISTER_NONE = 0xFFFF
};

typedef struct register_info {
    vga_register which;
    const char *name;
    /* "NAME:HIGH-LOW" or "NAME:BIT" with commas between. "=a|b" after one names its values, and a
     * single bit without that is shown only when it is set. */
    const char *fields;
} register_info;

/* All but the DAC's entries, in order. */
extern const register_info register_table[];
extern const size_t register_count;

typedef struct register_text {
    char text[192];
} register_text;

/* "CR0C", "MISC" or "DAC1F"; register_from_code is the reverse, in any letter case. */
register_text register_code(vga_register which);
vga_register register_from_code(const char *code);

/* "start address high" */
const char *register_name(vga_register which);

/* "write mode 1, 256 colours"; empty for a register that is one number. */
register_text register_fields(vga_register which, uint8_t value);

/* 0 for a DAC entry and for an index that the VGA lacks. */
uint8_t register_value(const dc_vga_registers *registers, vga_register which);

/* "640x400 in 256 colours, 800 dots x 449 lines, 25.175 MHz, 31.469 kHz, 70.086 Hz" in two parts.
 */
register_text timing_describe_mode(const dc_vga_timing *timing);
register_text timing_describe_rates(const dc_vga_timing *timing);

/* A DAC entry as 0xRRGGBB. */
uint32_t dac_colour(const dc_vga_dac *dac, uint8_t index);

#endif
