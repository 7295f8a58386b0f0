/* The PC keyboard's codes for SDL's keys and buttons. */
#include "gui/keymap.h"

#include "dotclock/dotclock.h"

enum { GREY = DC_KEY_EXTENDED };

/* clang-format off */
static const uint16_t codes[] = {
    [SDL_SCANCODE_A] = 0x1E, 0x30, 0x2E, 0x20, 0x12, 0x21, 0x22, 0x23, 0x17, 0x24, 0x25, 0x26, 0x32,
    [SDL_SCANCODE_N] = 0x31, 0x18, 0x19, 0x10, 0x13, 0x1F, 0x14, 0x16, 0x2F, 0x11, 0x2D, 0x15, 0x2C,
    [SDL_SCANCODE_1] = 0x02, 0x03, 0x04, 0x05, 0x06, 0x07, 0x08, 0x09, 0x0A, 0x0B,
    [SDL_SCANCODE_F1] = 0x3B, 0x3C, 0x3D, 0x3E, 0x3F, 0x40, 0x41, 0x42, 0x43, 0x44, 0x57, 0x58,
    [SDL_SCANCODE_KP_1] = 0x4F, 0x50, 0x51, 0x4B, 0x4C, 0x4D, 0x47, 0x48, 0x49, 0x52,
    [SDL_SCANCODE_RETURN] = 0x1C,            [SDL_SCANCODE_ESCAPE] = 0x01,
    [SDL_SCANCODE_BACKSPACE] = 0x0E,         [SDL_SCANCODE_TAB] = 0x0F,
    [SDL_SCANCODE_SPACE] = 0x39,             [SDL_SCANCODE_MINUS] = 0x0C,
    [SDL_SCANCODE_EQUALS] = 0x0D,            [SDL_SCANCODE_LEFTBRACKET] = 0x1A,
    [SDL_SCANCODE_RIGHTBRACKET] = 0x1B,      [SDL_SCANCODE_BACKSLASH] = 0x2B,
    [SDL_SCANCODE_NONUSHASH] = 0x2B,         [SDL_SCANCODE_SEMICOLON] = 0x27,
    [SDL_SCANCODE_APOSTROPHE] = 0x28,        [SDL_SCANCODE_GRAVE] = 0x29,
    [SDL_SCANCODE_COMMA] = 0x33,             [SDL_SCANCODE_PERIOD] = 0x34,
    [SDL_SCANCODE_SLASH] = 0x35,             [SDL_SCANCODE_CAPSLOCK] = 0x3A,
    [SDL_SCANCODE_PRINTSCREEN] = GREY | 0x37, [SDL_SCANCODE_SCROLLLOCK] = 0x46,
    [SDL_SCANCODE_PAUSE] = DC_KEY_PAUSE,     [SDL_SCANCODE_INSERT] = GREY | 0x52,
    [SDL_SCANCODE_HOME] = GREY | 0x47,       [SDL_SCANCODE_PAGEUP] = GREY | 0x49,
    [SDL_SCANCODE_DELETE] = GREY | 0x53,     [SDL_SCANCODE_END] = GREY | 0x4F,
    [SDL_SCANCODE_PAGEDOWN] = GREY | 0x51,   [SDL_SCANCODE_RIGHT] = GREY | 0x4D,
    [SDL_SCANCODE_LEFT] = GREY | 0x4B,       [SDL_SCANCODE_DOWN] = GREY | 0x50,
    [SDL_SCANCODE_UP] = GREY | 0x48,         [SDL_SCANCODE_NUMLOCKCLEAR] = 0x45,
    [SDL_SCANCODE_KP_DIVIDE] = GREY | 0x35,  [SDL_SCANCODE_KP_MULTIPLY] = 0x37,
    [SDL_SCANCODE_KP_MINUS] = 0x4A,          [SDL_SCANCODE_KP_PLUS] = 0x4E,
    [SDL_SCANCODE_KP_ENTER] = GREY | 0x1C,   [SDL_SCANCODE_KP_PERIOD] = 0x53,
    [SDL_SCANCODE_NONUSBACKSLASH] = 0x56,
    [SDL_SCANCODE_LCTRL] = 0x1D,             [SDL_SCANCODE_RCTRL] = GREY | 0x1D,
    [SDL_SCANCODE_LSHIFT] = 0x2A,            [SDL_SCANCODE_RSHIFT] = 0x36,
    [SDL_SCANCODE_LALT] = 0x38,              [SDL_SCANCODE_RALT] = GREY | 0x38,
};
/* clang-format on */

uint16_t keymap_key(SDL_Scancode scancode) {
    return (size_t)scancode < SDL_arraysize(codes) ? codes[scancode] : 0;
}

uint16_t keymap_button(uint8_t sdl_button) {
    switch (sdl_button) {
    case SDL_BUTTON_LEFT: return DC_BUTTON_LEFT;
    case SDL_BUTTON_RIGHT: return DC_BUTTON_RIGHT;
    case SDL_BUTTON_MIDDLE: return DC_BUTTON_MIDDLE;
    default: return 0;
    }
}
