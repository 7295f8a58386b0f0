/* The 8259A. As on the chip, a request lasts only while its line stays high, in edge mode too. */
#include "pc/pic.h"

enum { LINES = 8, NO_LINE = LINES, CASCADE_LINE = 2, SPURIOUS_LINE = 7 };
enum { PORT_DATA = 0x01, PORT_SLAVE = 0x80 };
enum { ICW1_NEEDS_ICW4 = 0x01, ICW1_SINGLE = 0x02, ICW1_LEVEL = 0x08, ICW1 = 0x10 };
enum { ICW4_AUTO_END = 0x02, ICW4_FULLY_NESTED = 0x10 };
enum { OCW2_END = 0x20, OCW2_SPECIFIC = 0x40, OCW2_ROTATE = 0x80 };
enum {
    OCW3_IN_SERVICE = 0x01,
    OCW3_SETS_READ = 0x02,
    OCW3_POLL = 0x04,
    OCW3 = 0x08,
    OCW3_SPECIAL_MASK = 0x20,
    OCW3_SETS_SPECIAL_MASK = 0x40
};
enum { POLL_FOUND = 0x80 };

static unsigned most_urgent(const dc_pic *pic, unsigned lines) {
    if (lines == 0) {
        return NO_LINE;
    }
    return (pic->highest + __builtin_ctz((lines << LINES | lines) >> pic->highest)) % LINES;
}

static unsigned blocking(const dc_pic *pic) {
    return pic->special_mask ? pic->in_service & ~pic->mask : pic->in_service;
}

/* The line that the chip asks to have served. */
static unsigned winner(const dc_pic *pic) {
    const unsigned asking = pic->requests & ~pic->mask;
    if (asking == 0) {
        return NO_LINE;
    }
    unsigned served = blocking(pic);
    if (pic->icw4 & ICW4_FULLY_NESTED) {
        served &= ~(asking & 1U << CASCADE_LINE);
    }
    const unsigned line = most_urgent(pic, asking | served);
    return (asking & ~served & 1U << line) != 0 ? line : NO_LINE;
}

static void set_line(dc_pic *pic, unsigned line, bool level) {
    const unsigned bit = 1U << line;
    if (level) {
        pic->requests |= bit & ~pic->lines;
        pic->lines |= bit;
    } else {
        pic->requests &= ~bit;
        pic->lines &= ~bit;
    }
}

static void cascade(dc_pics *pics) {
    set_line(&pics->master, CASCADE_LINE, winner(&pics->slave) != NO_LINE);
}

static void make_lowest(dc_pic *pic, unsigned line) {
    pic->highest = (line + 1) % LINES;
}

static unsigned serve(dc_pic *pic) {
    const unsigned line = winner(pic);
    if (line == NO_LINE) {
        return NO_LINE;
    }
    if (!(pic->icw1 & ICW1_LEVEL)) {
        pic->requests &= ~(1U << line);
    }
    if (!(pic->icw4 & ICW4_AUTO_END)) {
        pic->in_service |= 1U << line;
    } else if (pic->rotates_on_auto_end) {
        make_lowest(pic, line);
    }
    return line;
}

static void write_ocw2(dc_pic *pic, uint8_t value) {
    if (!(value & (OCW2_END | OCW2_SPECIFIC))) {
        pic->rotates_on_auto_end = value & OCW2_ROTATE;
        return;
    }
    const unsigned line = value & OCW2_SPECIFIC ? value % LINES : most_urgent(pic, blocking(pic));
    if (line == NO_LINE) {
        return;
    }
    if (value & OCW2_END) {
        pic->in_service &= ~(1U << line);
    }
    if (value & OCW2_ROTATE) {
        make_lowest(pic, line);
    }
}

static void write_command(dc_pic *pic, uint8_t value) {
    if (value & ICW1) {
        *pic = (dc_pic){.lines = pic->lines,
                        .requests = value & ICW1_LEVEL ? pic->lines : 0,
                        .vector = pic->vector,
                        .icw1 = value,
                        .awaited = 2};
    } else if (value & OCW3) {
        pic->polled = value & OCW3_POLL;
        if (value & OCW3_SETS_READ) {
            pic->reads_in_service = value & OCW3_IN_SERVICE;
        }
        if (value & OCW3_SETS_SPECIAL_MASK) {
            pic->special_mask = value & OCW3_SPECIAL_MASK;
        }
    } else {
        write_ocw2(pic, value);
    }
}

static void write_data(dc_pic *pic, uint8_t value) {
    const uint8_t after_icw3 = pic->icw1 & ICW1_NEEDS_ICW4 ? 4 : 0;
    switch (pic->awaited) {
    case 2:
        pic->vector = value - value % LINES;
        pic->awaited = pic->icw1 & ICW1_SINGLE ? after_icw3 : 3;
        break;
    case 3: pic->awaited = after_icw3; break;
    case 4:
        pic->icw4 = value;
        pic->awaited = 0;
        break;
    default: pic->mask = value;
    }
}

static dc_pic *chip_at(dc_pics *pics, uint16_t port) {
    return port & PORT_SLAVE ? &pics->slave : &pics->master;
}

void dc_pics_reset(dc_pics *pics) {
    *pics = (dc_pics){.master.mask = 0xFF, .slave.mask = 0xFF};
}

bool dc_pics_only_selects(uint8_t command) {
    return (command & (ICW1 | OCW3 | OCW3_SETS_SPECIAL_MASK)) == OCW3;
}

bool dc_pics_read_serves(const dc_pics *pics, uint16_t port) {
    return (port & PORT_SLAVE ? &pics->slave : &pics->master)->polled;
}

uint8_t dc_pics_read(dc_pics *pics, uint16_t port) {
    dc_pic *pic = chip_at(pics, port);
    if (pic->polled) {
        pic->polled = false;
        const unsigned line = serve(pic);
        cascade(pics);
        return line == NO_LINE ? 0 : POLL_FOUND | line;
    }
    if (port & PORT_DATA) {
        return pic->mask;
    }
    return pic->reads_in_service ? pic->in_service : pic->requests;
}

void dc_pics_write(dc_pics *pics, uint16_t port, uint8_t value) {
    if (port & PORT_DATA) {
        write_data(chip_at(pics, port), value);
    } else {
        write_command(chip_at(pics, port), value);
    }
    cascade(pics);
}

void dc_pics_set_line(dc_pics *pics, unsigned irq, bool level) {
    if (irq < LINES && irq != CASCADE_LINE) {
        set_line(&pics->master, irq, level);
        return;
    }
    /* The bus's IRQ 2 pin leads to the slave's line 1. */
    set_line(&pics->slave, irq == CASCADE_LINE ? 1 : irq % LINES, level);
    cascade(pics);
}

bool dc_pics_pending(const dc_pics *pics) {
    return winner(&pics->master) != NO_LINE;
}

uint8_t dc_pics_acknowledge(dc_pics *pics) {
    const dc_pic *source = &pics->master;
    unsigned line = serve(&pics->master);
    if (line == CASCADE_LINE && !(source->icw1 & ICW1_SINGLE)) {
        source = &pics->slave;
        line = serve(&pics->slave);
        /* The slave's output drops for the acknowledge, so a further request is a new edge. */
        set_line(&pics->master, CASCADE_LINE, false);
        cascade(pics);
    }
    return source->vector | (line == NO_LINE ? SPURIOUS_LINE : line);
}

bool dc_pics_would_notice(const dc_pics *pics, unsigned irq) {
    dc_pic changed = pics->master;
    changed.requests ^= 1U << irq;
    return (winner(&changed) != NO_LINE) != dc_pics_pending(pics);
}

void dc_pics_forget(dc_pics *pics) {
    pics->master.requests = pics->master.in_service = 0;
    pics->slave.requests = pics->slave.in_service = 0;
    cascade(pics);
}

static void transfer_chip(dc_pic *pic, dc_stream *stream) {
    DC_FIELD(stream, pic->lines);
    DC_FIELD(stream, pic->requests);
    DC_FIELD(stream, pic->in_service);
    DC_FIELD(stream, pic->mask);
    DC_FIELD(stream, pic->vector);
    DC_FIELD(stream, pic->highest);
    DC_FIELD(stream, pic->icw1);
    DC_FIELD(stream, pic->icw4);
    DC_FIELD(stream, pic->awaited);
    dc_stream_bool(stream, &pic->reads_in_service);
    dc_stream_bool(stream, &pic->polled);
    dc_stream_bool(stream, &pic->special_mask);
    dc_stream_bool(stream, &pic->rotates_on_auto_end);
    dc_stream_require(stream, pic->highest < LINES, "an interrupt priority is out of range");
}

void dc_pics_transfer(dc_pics *pics, dc_stream *stream) {
    transfer_chip(&pics->master, stream);
    transfer_chip(&pics->slave, stream);
}
