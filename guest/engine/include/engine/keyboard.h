// The keyboard, by its own interrupt: any number of keys can be held.
#ifndef ENGINE_KEYBOARD_H
#define ENGINE_KEYBOARD_H

#include <stdbool.h>

// Scan codes. The keypad's arrows count as the arrows, and right Ctrl and Alt as the left.
// clang-format off
typedef enum {
    KEY_NONE, KEY_ESC, KEY_1, KEY_2, KEY_3, KEY_4, KEY_5, KEY_6, KEY_7, KEY_8, KEY_9, KEY_0,
    KEY_MINUS, KEY_EQUALS, KEY_BACKSPACE,
    KEY_TAB, KEY_Q, KEY_W, KEY_E, KEY_R, KEY_T, KEY_Y, KEY_U, KEY_I, KEY_O, KEY_P,
    KEY_LEFT_BRACKET, KEY_RIGHT_BRACKET, KEY_ENTER,
    KEY_CTRL, KEY_A, KEY_S, KEY_D, KEY_F, KEY_G, KEY_H, KEY_J, KEY_K, KEY_L,
    KEY_SEMICOLON, KEY_QUOTE, KEY_BACKQUOTE,
    KEY_LEFT_SHIFT, KEY_BACKSLASH, KEY_Z, KEY_X, KEY_C, KEY_V, KEY_B, KEY_N, KEY_M,
    KEY_COMMA, KEY_PERIOD, KEY_SLASH, KEY_RIGHT_SHIFT,
    KEY_PAD_STAR, KEY_ALT, KEY_SPACE, KEY_CAPS_LOCK,
    KEY_F1, KEY_F2, KEY_F3, KEY_F4, KEY_F5, KEY_F6, KEY_F7, KEY_F8, KEY_F9, KEY_F10,
    KEY_NUM_LOCK, KEY_SCROLL_LOCK,
    KEY_HOME, KEY_UP, KEY_PAGE_UP, KEY_PAD_MINUS, KEY_LEFT, KEY_PAD_5, KEY_RIGHT, KEY_PAD_PLUS,
    KEY_END, KEY_DOWN, KEY_PAGE_DOWN, KEY_INSERT, KEY_DELETE,
    KEY_F11 = 0x57, KEY_F12,
    KEY_COUNT = 0x80
} scancode_t;
// clang-format on

// Takes the keyboard from the BIOS until the game leaves.
void keyboard_open(void);
// Call once a tick; the answers below stay the same until the next call. It takes in what came
// before the last retrace, so the tick that sees a key does not depend on the speed of the code.
void keyboard_poll(void);

// A tap shorter than a tick counts as held for that tick.
bool key_held(scancode_t key);
// Went down in this tick. Auto-repeat does not count.
bool key_pressed(scancode_t key);
// The first key that went down in this tick, or KEY_NONE.
scancode_t key_any(void);

// -1, 0 or 1, from two opposite keys: key_axis(KEY_LEFT, KEY_RIGHT).
static inline int key_axis(scancode_t less, scancode_t more) {
    return key_held(more) - key_held(less);
}

#endif
