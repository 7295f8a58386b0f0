// Hooking interrupt vectors, and giving them back.
#include "irq.h"
#include "undo.h"

#include <engine/port.h>
#include <engine/system.h>

void irq_entry_timer(void);
void irq_entry_keyboard(void);
void irq_entry_divide(void);

// irq_entry.asm reads both.
irq_handler_t *irq_handlers[IRQ_COUNT];
uint32_t irq_previous[IRQ_COUNT];

static const struct {
    int vector;
    void (*entry)(void);
} irqs[IRQ_COUNT] = {{8, irq_entry_timer}, {9, irq_entry_keyboard}, {0, irq_entry_divide}};

unsigned irq_set_vector(int number, void (*entry)(void)) {
    uint32_t previous = far_read32(number * 4);
    far_write32(number * 4, far_address(NULL) << 12 | (uintptr_t)entry);
    return previous;
}

static void unhook_all(void) {
    for (int irq = 0; irq < IRQ_COUNT; irq++) {
        if (irq_handlers[irq]) {
            far_write32(irqs[irq].vector * 4, irq_previous[irq]);
        }
    }
}

void irq_hook(irq_t irq, irq_handler_t *handler) {
    uint32_t flags = interrupts_off();
    if (!irq_handlers[irq]) {
        undo_at_exit(unhook_all);
        irq_previous[irq] = irq_set_vector(irqs[irq].vector, irqs[irq].entry);
    }
    irq_handlers[irq] = handler;
    interrupts_restore(flags);
}
