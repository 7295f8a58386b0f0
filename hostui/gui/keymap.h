/* The PC keyboard's codes for SDL's keys and buttons. Keys map by place, not by label. */
#ifndef GUI_KEYMAP_H
#define GUI_KEYMAP_H

#include <SDL.h>

/* A code for dc_input, or 0 for a key that a PC/AT keyboard lacks. */
uint16_t keymap_key(SDL_Scancode scancode);

/* A DC_BUTTON_, or 0. */
uint16_t keymap_button(uint8_t sdl_button);

#endif
