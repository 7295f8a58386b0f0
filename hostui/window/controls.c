/* Live keys and mouse on their way to the guest. */
#include "window/controls.h"

#include <string.h>

enum { KEY_CTRL = 0x1D, KEY_ALT = 0x38 };

/* A tap shorter than this could fall between two looks of a game that runs at 35 Hz. */
enum { SHORTEST_PRESS_FRAMES = 2, MOST_IN_A_FRAME = 16 };

static bool is_motion(dc_input input) {
    return input.kind == DC_INPUT_MOUSE_TO || input.kind == DC_INPUT_MOUSE_BY;
}

static int16_t add_mickeys(int a, int b) {
    return (int16_t)(a + b > INT16_MAX ? INT16_MAX : a + b < INT16_MIN ? INT16_MIN : a + b);
}

void controls_add(controls *c, dc_input input) {
    if (c->count && is_motion(input) && c->queue[c->count - 1].kind == input.kind) {
        const dc_input *last = &c->queue[--c->count];
        if (input.kind == DC_INPUT_MOUSE_BY) {
            input.x = add_mickeys(input.x, last->x);
            input.y = add_mickeys(input.y, last->y);
        }
    }
    if (c->count < CONTROLS_QUEUE) {
        c->queue[c->count++] = input;
    }
}

static bool is_modifier(uint16_t key) {
    key &= ~DC_KEY_EXTENDED;
    return key == KEY_CTRL || key == KEY_ALT;
}

void controls_release(controls *c, session *s, bool everything) {
    size_t kept = 0;
    for (size_t i = 0; i < c->count && !everything; i++) {
        if (!is_modifier(key_of_input(c->queue[i]))) {
            c->queue[kept++] = c->queue[i];
        }
    }
    c->count = kept;
    for (unsigned key = 0; key < KEY_COUNT; key++) {
        if (c->is_down[key] && (everything || is_modifier(key))) {
            c->is_down[key] = !session_send(s, key_input(key, false));
        }
    }
}

void controls_reset(controls *c, bool modifiers_are_down) {
    memset(c, 0, sizeof *c);
    for (unsigned key = 0; key < KEY_COUNT && modifiers_are_down; key++) {
        if (is_modifier(key)) {
            c->is_down[key] = true;
            controls_add(c, key_input(key, false));
        }
    }
}

/* False if the input must wait. */
static bool deliver(controls *c, session *s, dc_input input) {
    if (is_motion(input)) {
        return session_send(s, input);
    }
    uint16_t key = key_of_input(input);
    bool down = input_is_press(input);
    if (down == c->is_down[key]) {
        return true;
    }
    if ((!down && c->deliveries - c->down_since[key] < SHORTEST_PRESS_FRAMES) ||
        !session_send(s, input)) {
        return false;
    }
    c->is_down[key] = down;
    c->down_since[key] = c->deliveries;
    return true;
}

void controls_deliver(controls *c, session *s) {
    size_t done = 0;
    c->deliveries++;
    while (done < c->count && done < MOST_IN_A_FRAME && deliver(c, s, c->queue[done])) {
        done++;
    }
    c->count -= done;
    memmove(c->queue, c->queue + done, c->count * sizeof c->queue[0]);
}
