// The keyboard interrupt queues scan codes, and keyboard_poll() turns them into key states.
#include "beam.h"
#include "irq.h"
#include "undo.h"

#include <engine/keyboard.h>
#include <engine/memory.h>

enum { KEYBOARD_DATA = 0x60, BIOS_SHIFT_FLAGS = 0x417, BIOS_LOCKS = 0xF0 };
enum { RELEASED = 0x80, PREFIX_EXTENDED = 0xE0, PREFIX_PAUSE = 0xE1, QUEUE_SIZE = 32 };

static volatile struct {
    uint8_t code;
    uint8_t retraces; // beam.retraces when it came
} queue[QUEUE_SIZE];
static volatile unsigned queue_in, queue_out;

// What the interrupt last saw. It filters out auto-repeat, and mends `held` after an overflow.
static volatile bool down[KEY_COUNT];
static volatile bool overflowed;

static bool held[KEY_COUNT], pressed[KEY_COUNT];
static scancode_t first_pressed;

// False for prefixes, the Pause key, and the false shifts that come with the grey keys.
static bool is_key(uint8_t code) {
    static uint8_t previous, to_skip;
    bool extended = previous == PREFIX_EXTENDED;
    int key = code & ~RELEASED;
    previous = code;
    if (to_skip > 0) {
        to_skip--;
        return false;
    }
    to_skip = code == PREFIX_PAUSE ? 2 : 0;
    return key != KEY_NONE && key <= KEY_F12 &&
           !(extended && (key == KEY_LEFT_SHIFT || key == KEY_RIGHT_SHIFT));
}

static bool on_key(void) {
    uint8_t code = port_in8(KEYBOARD_DATA);
    bool going_down = !(code & RELEASED);
    if (is_key(code) && down[code & ~RELEASED] != going_down) {
        down[code & ~RELEASED] = going_down;
        if (queue_in - queue_out < QUEUE_SIZE) {
            queue[queue_in % QUEUE_SIZE].code = code;
            queue[queue_in % QUEUE_SIZE].retraces = beam.retraces;
            queue_in++;
        } else {
            overflowed = true;
        }
    }
    port_out8(PIC_COMMAND, PIC_END_OF_INTERRUPT);
    return false;
}

// The BIOS never saw the release of a Shift, Ctrl or Alt that was down when the game began.
static void release_bios_shifts(void) {
    far_write8(BIOS_SHIFT_FLAGS, far_read8(BIOS_SHIFT_FLAGS) & BIOS_LOCKS);
}

void keyboard_open(void) {
    irq_hook(IRQ_KEYBOARD, on_key);
    undo_at_exit(release_bios_shifts);
}

void keyboard_poll(void) {
    static uint8_t last_retraces;
    uint8_t retraces = beam.retraces;
    // A loop that is not waiting for retraces takes everything. So does one that has lost codes,
    // or a later tick would press a key whose release was lost.
    bool lost_codes = overflowed;
    bool take_all = retraces == last_retraces || lost_codes;
    last_retraces = retraces;

    memset(pressed, 0, sizeof pressed);
    first_pressed = KEY_NONE;
    for (; queue_out != queue_in; queue_out++) {
        if (!take_all && queue[queue_out % QUEUE_SIZE].retraces == retraces) {
            break;
        }
        uint8_t code = queue[queue_out % QUEUE_SIZE].code;
        held[code & ~RELEASED] = !(code & RELEASED);
        if (!(code & RELEASED)) {
            pressed[code] = true;
            first_pressed = first_pressed ? first_pressed : code;
        }
    }
    if (lost_codes) {
        overflowed = false;
        for (int key = 0; key < KEY_COUNT; key++) {
            held[key] = down[key];
        }
    }
}

bool key_held(scancode_t key) {
    return held[key % KEY_COUNT] || key_pressed(key);
}

bool key_pressed(scancode_t key) {
    return pressed[key % KEY_COUNT];
}

scancode_t key_any(void) {
    return first_pressed;
}
