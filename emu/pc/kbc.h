/* The 8042 keyboard controller, with the keyboard on its cable. It takes commands at once, so its
 * input buffer never reads as full. Nothing answers on its mouse port. */
#ifndef DC_KBC_H
#define DC_KBC_H

#include "pc/keyboard.h"

/* The bits of its output port, and of port 92h, that the board acts on. */
enum { DC_LINE_RESET = 0x01, DC_LINE_A20 = 0x02 };

typedef struct dc_kbc {
    dc_keyboard keyboard;
    dc_clock arrives_at;    /* when the byte on the cable is in, or DC_NEVER */
    dc_clock interrupts_at; /* when IRQ 1 rises for it, or DC_NEVER */
    uint8_t ram[32];        /* the first is the command byte */
    uint8_t output;
    uint8_t command; /* one that awaits its argument, or 0 */
    uint8_t lines;   /* the output port; reset is active low */
    bool full;
    bool irq;
    bool wrote_command;
    bool saw_break;
} dc_kbc;

void dc_kbc_reset(dc_kbc *kbc);
void dc_kbc_transfer(dc_kbc *kbc, dc_stream *stream);

/* Ports 60h and 64h. */
uint8_t dc_kbc_read_data(dc_kbc *kbc, dc_speed speed, dc_clock now);
uint8_t dc_kbc_status(const dc_kbc *kbc);
void dc_kbc_write_data(dc_kbc *kbc, dc_speed speed, dc_clock now, uint8_t value);
void dc_kbc_write_command(dc_kbc *kbc, dc_speed speed, dc_clock now, uint8_t value);

void dc_kbc_key(dc_kbc *kbc, dc_speed speed, dc_clock clock, uint16_t key, bool down);

dc_clock dc_kbc_next_event(const dc_kbc *kbc);

/* Carries out the next event, which must be due by `now`. */
void dc_kbc_step(dc_kbc *kbc, dc_speed speed, dc_clock now);

#endif
