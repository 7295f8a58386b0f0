// Animation by lists of frame numbers.
#ifndef ENGINE_ANIM_H
#define ENGINE_ANIM_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { ANIM_LOOP, ANIM_PING_PONG, ANIM_ONCE } anim_mode_t;

typedef struct {
    const uint8_t *frames; // NULL means 0, 1, 2...
    uint8_t count;
    uint8_t ticks; // for which each frame shows
    anim_mode_t mode;
} anim_list_t;

// One play of a list: (anim_t){&list, 0} starts it, and a later time starts it out of step.
typedef struct {
    const anim_list_t *list;
    unsigned time; // in ticks
} anim_t;

// Starts the list, unless it is playing already.
void anim_play(anim_t *anim, const anim_list_t *list);
void anim_tick(anim_t *anim);
int anim_frame(const anim_t *anim);
// True once an ANIM_ONCE list has shown its last frame in full. That frame then stays.
bool anim_finished(const anim_t *anim);

#endif
