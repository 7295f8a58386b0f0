/* The CPU's state as others see it: reset, the flags register, and saving. */
#include "cpu/blocks.h"
#include "cpu/common.h"

enum { CONTROL_FLAGS = DC_FLAG_TF | DC_FLAG_IF | DC_FLAG_DF | DC_FLAG_IOPL | DC_FLAG_NT };

uint32_t dc_cpu_flags(const dc_cpu *cpu) {
    return DC_FLAG_ALWAYS | cpu->control | (dc_aux(cpu) ? DC_FLAG_AF : 0) |
           (cpu->carry ? DC_FLAG_CF : 0) | (dc_holds(cpu, DC_PARITY) ? DC_FLAG_PF : 0) |
           (dc_holds(cpu, DC_EQUAL) ? DC_FLAG_ZF : 0) | (dc_holds(cpu, DC_SIGN) ? DC_FLAG_SF : 0) |
           (dc_holds(cpu, DC_OVERFLOW) ? DC_FLAG_OF : 0);
}

void dc_cpu_set_flags(dc_cpu *cpu, uint32_t flags) {
    cpu->control = flags & CONTROL_FLAGS;
    cpu->carry = flags & DC_FLAG_CF;
    dc_set_overflow_and_aux(cpu, flags & DC_FLAG_OF, flags & DC_FLAG_AF);
    cpu->result = (uint64_t) !(flags & DC_FLAG_ZF) << 8 | (uint64_t) !(flags & DC_FLAG_PF) << 32 |
                  (uint64_t) !!(flags & DC_FLAG_SF) << 63;
}

void dc_cpu_reset(dc_machine *m) {
    enum { COPROCESSOR_IS_387 = 16, VECTOR_TABLE_LIMIT = 0x3FF };
    m->cpu = (dc_cpu){.segment[DC_CS] = 0xF000,
                      .ip = 0xFFF0,
                      .cr[0] = COPROCESSOR_IS_387,
                      .gdt.limit = UINT16_MAX,
                      .idt.limit = VECTOR_TABLE_LIMIT};
    dc_cpu_set_flags(&m->cpu, 0);
    dc_cpu_refresh(m);
}

void dc_cpu_refresh(dc_machine *m) {
    for (unsigned segment = 0; segment < DC_SEGMENT_REGISTERS; segment++) {
        dc_cpu_set_segment(m, segment, m->cpu.segment[segment]);
    }
    m->context.cs = m->cpu.segment[DC_CS];
    m->context.ip = m->cpu.ip;
    m->context.video_byte = dc_tally_waits(m->waits.video_write[1][0]);
    m->context.port_byte = dc_tally_waits(m->waits.port);
    m->context.copy_source = DC_NO_SOURCE;
    m->context.idle = (dc_idle_watch){0};
    dc_blocks_flush(m);
}

static void transfer_repeat(dc_repeat *repeat, dc_stream *stream) {
    DC_FIELD(stream, repeat->prefix);
    DC_FIELD(stream, repeat->operation);
    DC_FIELD(stream, repeat->size);
    DC_FIELD(stream, repeat->segment);
    DC_FIELD(stream, repeat->length);
    dc_stream_bool(stream, &repeat->address32);
    dc_stream_require(stream,
                      repeat->prefix == 0 ||
                          (repeat->operation < DC_STRING_OPERATIONS &&
                           repeat->segment < DC_SEGMENT_REGISTERS &&
                           (repeat->size == 1 || repeat->size == 2 || repeat->size == 4)),
                      "the REP under way is not an instruction");
}

void dc_cpu_transfer(dc_machine *m, dc_stream *stream) {
    dc_cpu *cpu = &m->cpu;
    uint32_t flags = dc_cpu_flags(cpu);
    dc_stream_integers(stream, cpu->reg, sizeof cpu->reg[0], DC_GENERAL_REGISTERS);
    DC_ARRAY(stream, cpu->segment);
    DC_FIELD(stream, cpu->ip);
    DC_FIELD(stream, flags);
    dc_cpu_set_flags(cpu, flags);
    dc_stream_bool(stream, &cpu->jumped);
    dc_stream_bool(stream, &cpu->halted);
    dc_stream_bool(stream, &cpu->shadow);
    transfer_repeat(&cpu->repeat, stream);
    DC_FIELD(stream, cpu->instructions);
    DC_FIELD(stream, cpu->bus_waits);
    DC_ARRAY(stream, cpu->cr);
    DC_ARRAY(stream, cpu->dr);
    DC_ARRAY(stream, cpu->tr);
    DC_FIELD(stream, cpu->gdt.base);
    DC_FIELD(stream, cpu->gdt.limit);
    DC_FIELD(stream, cpu->idt.base);
    DC_FIELD(stream, cpu->idt.limit);
    DC_FIELD(stream, cpu->stall);
    dc_stream_require(stream, cpu->instructions < DC_LAST_CLOCK, "the counters are out of range");
}
