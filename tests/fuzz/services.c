/* A guest that misuses the ports, the BIOS and DOS. Each record of the input sets the registers and
 * does one thing. The records share a budget, so that no input is slow. */
#include "machine.h"

enum { RECORD = 16, MOST_RECORDS = 24, CODE = 0x100, DATA = 0x200, HALT = 0xF4, CLI = 0xFA };

/* The rest of the eight are calls. seeds/calls.asm has these too. */
enum { STORE_TEXT, RUN_CODE, USE_PORT, INPUT_AND_FILL, WAIT };

/* Each of the first two has room for a mode set. */
enum { RECORD_CLOCKS = 700000, INSTRUCTIONS = 6000, DRAWN_CLOCKS = 40000 };

static const uint8_t vectors[] = {0x10, 0x10, 0x21, 0x21, 0x21, 0x33, 0x13, 0x15,
                                  0x16, 0x1A, 0x29, 0x2F, 0x25, 0x27, 0x09, 0x74};
static const uint16_t ports[] = {0x3C0, 0x3C2, 0x3C4, 0x3C6, 0x3C8, 0x3CE, 0x3D4, 0x3D4,
                                 0x3B4, 0x20,  0xA0,  0x40,  0x42,  0x60,  0x63,  0x70};

static uint16_t word(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static dc_registers registers_for(dc_registers r, const uint8_t record[RECORD]) {
    for (unsigned reg = 0; reg < 4; reg++) {
        r.general[reg] = word(record + 2 + 2 * reg);
    }
    r.general[DC_SI] = word(record + 10);
    r.general[DC_DI] = r.general[DC_BP] = word(record + 12);
    if (record[1] & 1) { /* pointers that lead to the text of an earlier record */
        r.general[DC_DX] = r.general[DC_SI] = DATA;
        r.general[DC_DI] = DATA + RECORD;
    }
    if (record[1] & 2) {
        r.segment[record[1] & 4 ? DC_DS : DC_ES] = word(record + 14);
    }
    return r;
}

typedef struct budget {
    uint64_t last_instruction;
    dc_clock drawn_until; /* 0 until the one stretch of drawing begins */
} budget;

/* Returns false once the guest has ended or the budget is spent. */
static bool run(dc_machine *m, dc_clock clocks, const budget *b) {
    const dc_counters now = dc_count(m);
    const bool drawing = now.clocks < b->drawn_until;
    if (drawing && clocks > b->drawn_until - now.clocks) {
        clocks = b->drawn_until - now.clocks;
    }
    fuzz_set_drawing(m, drawing);
    return now.instructions < b->last_instruction &&
           fuzz_run(m, clocks, b->last_instruction - now.instructions);
}

static bool play(dc_machine *m, dc_registers start, const uint8_t record[RECORD], budget *b) {
    const uint32_t base = start.segment[DC_CS] * 16U;
    const unsigned choice = record[0] & 15;
    const uint8_t call[] = {0xCD, vectors[choice], CLI, HALT};
    const uint8_t burst[] = {0xEF, 0x93, 0xEF, 0x91, 0xEE, 0xED, CLI, HALT};
    const uint8_t fill[] = {0xF3, 0xAB, CLI, HALT};
    const uint8_t idle[] = {HALT, 0xEB, 0xFD};
    const uint8_t stop[] = {CLI, HALT, CLI, HALT, CLI, HALT, CLI, HALT};
    dc_registers r = registers_for(start, record);
    dc_clock clocks = RECORD_CLOCKS;
    switch (record[0] >> 4 & 7) {
    case STORE_TEXT:
        dc_poke(m, base + DATA + (choice & 1) * RECORD, record + 1, RECORD - 1);
        return true;
    case RUN_CODE:
        dc_poke(m, base + CODE, record + 1, RECORD - 1);
        dc_poke(m, base + CODE + RECORD - 1, stop, sizeof stop);
        break;
    case USE_PORT:
        r.general[DC_DX] = ports[choice] + (record[1] >> 7);
        dc_poke(m, base + CODE, burst, sizeof burst);
        break;
    case INPUT_AND_FILL:
        dc_send(m, (dc_input){.kind = choice % 6,
                              .code = word(record + 2),
                              .x = (int16_t)word(record + 4),
                              .y = (int16_t)word(record + 6)});
        r.general[DC_CX] %= 0x400;
        dc_poke(m, base + CODE, fill, sizeof fill);
        break;
    case WAIT:
        clocks = 1 + 8 * (dc_clock)word(record + 2);
        if (choice & 1 && b->drawn_until == 0) {
            b->drawn_until = dc_count(m).clocks + DRAWN_CLOCKS;
        }
        dc_poke(m, base + CODE, idle, sizeof idle);
        break;
    default: dc_poke(m, base + CODE, call, sizeof call);
    }
    dc_set_registers(m, &r);
    return run(m, clocks, b);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* One starts in text, and one in a graphics mode, which spares most inputs a mode set. */
    static const uint8_t set_mode[] = {0xB8, 0x13, 0x00, 0xCD, 0x10, CLI, HALT};
    static dc_machine *m;
    static dc_snapshot *starts[2];
    static dc_registers registers;
    if (m == NULL) {
        fuzz_file("A", "some text\r\n", 11, 5000);
        m = fuzz_load(fuzz_file("B.COM", set_mode, sizeof set_mode, sizeof set_mode));
        registers = dc_get_registers(m);
        starts[0] = dc_snapshot_take(m, NULL, false);
        fuzz_run(m, RECORD_CLOCKS, INSTRUCTIONS);
        starts[1] = dc_snapshot_take(m, starts[0], false);
    }
    dc_snapshot_restore(m, starts[size > 0 && data[0] >> 7]);
    budget b = {.last_instruction = dc_count(m).instructions + INSTRUCTIONS};
    for (size_t i = 0; i < size / RECORD && i < MOST_RECORDS; i++) {
        if (!play(m, registers, data + i * RECORD, &b)) {
            break;
        }
    }
    return 0;
}
