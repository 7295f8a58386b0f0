/* A CPU alone, on flat RAM with no devices. */
#include "bare.h"

#include <string.h>

dc_machine *bare_create(bool reference) {
    dc_config config = dc_default_config();
    config.reference = reference;
    dc_machine *m = dc_create(&config, NULL);
    assert_non_null(m);
    m->bare = true;
    m->board.a20 = true;
    memset(m->memory, 0, sizeof m->memory);
    return m;
}

bool bare_run(dc_machine *m, const dc_registers *registers) {
    dc_cpu_reset(m);
    dc_set_registers(m, registers);
    m->context.idle.next_look = DC_NEVER; /* a look would step what should run as a block */
    m->deadline = 10000000;
    dc_cpu_run(m, DC_NEVER);
    return m->cpu.halted;
}
