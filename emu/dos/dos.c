/* Loads a .COM or MZ file and lets it exit. */
#include "machine/machine.h"
#include "roms.h"

#include <stdio.h>
#include <stdlib.h>

enum { PSP = 0x200, TOP = 0x9FFF };

void dc_dos_reset(dc_machine *m) {
    m->dos = (dc_dos){PSP};
}
void dc_dos_transfer(dc_machine *m, dc_stream *stream) {
    DC_FIELD(stream, m->dos.psp);
}
void dc_disk_reset(dc_machine *m) {
    m->disk = (dc_disk){0};
}
void dc_disk_transfer(dc_machine *m, dc_stream *stream) {
    DC_FIELD(stream, m->disk.status);
}
void dc_disk_trap(dc_machine *m, uint8_t function) {
    (void)function;
    dc_cpu_set_flags(&m->cpu, dc_cpu_flags(&m->cpu) | DC_FLAG_CF);
}
void dc_files_destroy(dc_files *files) {
    (void)files;
}
bool dc_files_snapshot_take(dc_files *files, dc_files_snapshot **snapshot) {
    (void)files;
    *snapshot = NULL;
    return true;
}
void dc_files_snapshot_restore(dc_files *files, const dc_files_snapshot *snapshot) {
    (void)files;
    (void)snapshot;
}
void dc_files_snapshot_free(dc_files_snapshot *snapshot) {
    (void)snapshot;
}
size_t dc_files_snapshot_bytes(const dc_files *files) {
    (void)files;
    return 0;
}
void dc_files_transfer(dc_machine *m, dc_stream *stream) {
    (void)m;
    (void)stream;
}
bool dc_flush_files(dc_machine *machine, dc_error *error) {
    (void)machine;
    (void)error;
    return true;
}
const char *dc_unkept_file(dc_machine *machine, size_t index) {
    (void)machine;
    (void)index;
    return NULL;
}

void dc_dos_trap(dc_machine *m, uint8_t function) {
    (void)function;
    dc_cpu *cpu = &m->cpu;
    const uint8_t al = dc_low(cpu, DC_AX);
    switch (dc_high(cpu, DC_AX)) {
    case 0x00: dc_exit(m, 0); break;
    case 0x4C: dc_exit(m, al); break;
    case 0x25:
        dc_bus_write(m, al * 4U, 4, (uint32_t)cpu->segment[DC_DS] << 16 | dc_word(cpu, DC_DX));
        break;
    case 0x35:
        dc_set_word(cpu, DC_BX, dc_bus_read(m, al * 4U, 2));
        dc_cpu_set_segment(m, DC_ES, dc_bus_read(m, al * 4U + 2, 2));
        break;
    default: break;
    }
}

static uint16_t word_at(const uint8_t *bytes, size_t at) {
    return bytes[at] | bytes[at + 1] << 8;
}

bool dc_dos_load(dc_machine *m, const dc_program *program, dc_error *error) {
    FILE *file = fopen(program->path, "rb");
    if (file == NULL) {
        return dc_refuse(error, "%s: cannot open it", program->path);
    }
    uint8_t *bytes = calloc(1, DC_ONE_MEGABYTE);
    size_t size = bytes != NULL ? fread(bytes, 1, 600000, file) : 0;
    fclose(file);
    if (size == 0) {
        free(bytes);
        return dc_refuse(error, "%s: the file is empty", program->path);
    }
    dc_cpu *cpu = &m->cpu;
    dc_bus_write(m, 0x20 * 4, 4, (uint32_t)DC_DOS_ROM_SEGMENT << 16 | 0x20);
    dc_bus_write(m, 0x21 * 4, 4, (uint32_t)DC_DOS_ROM_SEGMENT << 16);
    dc_mouse_install(m);
    dc_bus_write(m, dc_linear(PSP, 0), 4, (uint32_t)TOP << 16 | 0x20CD);
    dc_bus_write(m, dc_linear(PSP, 0x80), 2, 0x0D00);
    uint16_t cs = PSP, ss = PSP, ip = 0x100, sp = 0xFFFE;
    m->board.load_segment = PSP;
    size_t header = 0;
    const bool mz = bytes[0] == 'M' && bytes[1] == 'Z';
    if (mz) {
        header = word_at(bytes, 8) * 16U;
    }
    dc_bus_write_block(m, dc_linear(PSP, 0x100), bytes + header, size > header ? size - header : 0);
    if (mz) {
        const uint16_t base = m->board.load_segment = PSP + 0x10;
        for (unsigned i = 0; i < word_at(bytes, 6); i++) {
            const size_t at = word_at(bytes, 0x18) + 4U * i;
            const uint32_t address = dc_linear(base + word_at(bytes, at + 2), word_at(bytes, at));
            dc_bus_write(m, address, 2, dc_bus_read(m, address, 2) + base);
        }
        ss = base + word_at(bytes, 0x0E);
        sp = word_at(bytes, 0x10);
        ip = word_at(bytes, 0x14);
        cs = base + word_at(bytes, 0x16);
    }
    free(bytes);
    const uint16_t general[] = {0, 0xFF, PSP, 0, sp, 0x91C, ip, sp};
    const uint16_t segments[] = {PSP, cs, ss, PSP, 0, 0};
    for (unsigned i = 0; i < DC_GENERAL_REGISTERS; i++) {
        cpu->reg[i] = general[i];
    }
    for (unsigned i = 0; i < DC_SEGMENT_REGISTERS; i++) {
        dc_cpu_set_segment(m, i, segments[i]);
    }
    cpu->ip = ip;
    dc_cpu_set_flags(cpu, 0x7202);
    return true;
}
