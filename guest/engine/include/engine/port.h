// I/O ports and the interrupt flag.
#ifndef ENGINE_PORT_H
#define ENGINE_PORT_H

#include <stdint.h>

static inline uint8_t port_in8(uint16_t port) {
    uint8_t value;
    __asm__ volatile("inb %w1, %0" : "=a"(value) : "Nd"(port));
    return value;
}

static inline void port_out8(uint16_t port, uint8_t value) {
    __asm__ volatile("outb %0, %w1" : : "a"(value), "Nd"(port));
}

// Writes a VGA register: the index goes to `port`, the value to the next.
static inline void port_out_indexed(uint16_t port, uint8_t index, uint8_t value) {
    __asm__ volatile("outw %0, %w1" : : "a"((uint16_t)(value << 8 | index)), "Nd"(port));
}

static inline uint8_t port_in_indexed(uint16_t port, uint8_t index) {
    port_out8(port, index);
    return port_in8(port + 1);
}

// Holds interrupts off until interrupts_restore() is given the result. Pairs may nest.
static inline uint32_t interrupts_off(void) {
    uint32_t flags;
    __asm__ volatile("pushfl\n\tpopl %0\n\tcli" : "=r"(flags) : : "memory");
    return flags;
}

static inline void interrupts_restore(uint32_t flags) {
    __asm__ volatile("pushl %0\n\tpopfl" : : "r"(flags) : "memory", "cc");
}

#endif
