// The mouse, through INT 33h. The driver counts two units to a pixel across, as in mode 13h.
#include "beam.h"

#include <engine/mouse.h>
#include <engine/system.h>

enum { MOUSE_INTERRUPT = 0x33, DRIVER_PRESENT = 0xFFFF };
enum { RESET = 0, READ = 3, MOVE = 4, READ_PRESSES = 5, SET_X_RANGE = 7, SET_Y_RANGE = 8 };

static bool present;

static registers_t call(int function, int bx, int cx, int dx) {
    registers_t registers = {.ax = function, .bx = bx, .cx = cx, .dx = dx};
    system_interrupt(MOUSE_INTERRUPT, &registers);
    return registers;
}

bool mouse_open(void) {
    int height = beam.screen.bounds.height;
    present = far_read32(MOUSE_INTERRUPT * 4) && call(RESET, 0, 0, 0).ax == DRIVER_PRESENT;
    if (present) {
        call(SET_X_RANGE, 0, 0, 2 * SCREEN_WIDTH - 1);
        call(SET_Y_RANGE, 0, 0, height - 1);
        call(MOVE, 0, SCREEN_WIDTH, height / 2);
    }
    return present;
}

mouse_t mouse_poll(void) {
    if (!present) {
        return (mouse_t){SCREEN_WIDTH / 2, beam.screen.bounds.height / 2, 0, 0};
    }
    // Presses first: the position is then never older than a click.
    unsigned pressed = call(READ_PRESSES, 0, 0, 0).bx ? MOUSE_LEFT : 0;
    pressed |= call(READ_PRESSES, 1, 0, 0).bx ? MOUSE_RIGHT : 0;
    registers_t state = call(READ, 0, 0, 0);
    return (mouse_t){state.cx / 2, state.dx, state.bx & (MOUSE_LEFT | MOUSE_RIGHT), pressed};
}
