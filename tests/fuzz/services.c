/* A guest that misuses the ports, the BIOS and DOS. Each record of the input sets the registers and
 * runs one call, one burst of port accesses, or some raw code. */
#include <string.h>

#include "fuzz.h"

enum { RECORD = 16, MOST_RECORDS = 48, CODE = 0x100, DATA = 0x200, HALT = 0xF4, CLI = 0xFA };

static const uint8_t vectors[] = {0x10, 0x10, 0x21, 0x21, 0x21, 0x33, 0x13, 0x15,
                                  0x16, 0x1A, 0x29, 0x2F, 0x25, 0x27, 0x09, 0x74};
static const uint16_t ports[] = {0x3C0, 0x3C2, 0x3C4, 0x3C6, 0x3C8, 0x3CE, 0x3D4, 0x3D4,
                                 0x3B4, 0x20,  0xA0,  0x40,  0x42,  0x60,  0x63,  0x70};

static uint16_t word(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static void play(dc_machine *m, dc_registers r, const uint8_t record[RECORD]) {
    const uint32_t base = r.segment[DC_CS] * 16U;
    const unsigned choice = record[0] & 15;
    const uint8_t call[] = {0xCD, vectors[choice], CLI, HALT};
    const uint8_t burst[] = {0xEF, 0x93, 0xEF, 0x91, 0xEE, 0xED, CLI, HALT};
    const uint8_t fill[] = {0xF3, 0xAB, CLI, HALT};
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
    switch (record[0] >> 4 & 7) {
    case 0: dc_poke(m, base + DATA + (choice & 1) * RECORD, record + 1, RECORD - 1); return;
    case 1: dc_poke(m, base + CODE, record + 1, RECORD - 1); break;
    case 2:
        r.general[DC_DX] = ports[choice] + (record[1] >> 7);
        dc_poke(m, base + CODE, burst, sizeof burst);
        break;
    case 3:
        dc_send(m, (dc_input){.kind = choice % 6,
                              .code = word(record + 2),
                              .x = (int16_t)word(record + 4),
                              .y = (int16_t)word(record + 6)});
        dc_poke(m, base + CODE, fill, sizeof fill);
        break;
    default: dc_poke(m, base + CODE, call, sizeof call);
    }
    dc_set_registers(m, &r);
    dc_run(m, (dc_limits){.clock = dc_count(m).clocks + 400000, .stop_when_stuck = true});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static dc_machine *machine;
    static dc_snapshot *start;
    if (machine == NULL) {
        fuzz_file("A", "some text\r\n", 11, 5000);
        machine = fuzz_load(fuzz_file("B.COM", "\xC3", 1, 1));
        start = dc_snapshot_take(machine, NULL, false);
    }
    dc_snapshot_restore(machine, start);
    const dc_registers registers = dc_get_registers(machine);
    for (size_t i = 0; i < size / RECORD && i < MOST_RECORDS; i++) {
        play(machine, registers, data + i * RECORD);
    }
    fuzz_run(machine, 600000);
    return 0;
}
