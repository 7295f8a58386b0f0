// PC speaker effects, one at a time.
#ifndef ENGINE_SOUND_H
#define ENGINE_SOUND_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint16_t from_hz, to_hz; // the pitch slides between them; 0 is a rest
    uint8_t ticks;
    bool noise; // picks a random pitch between the two on each tick instead
} note_t;

typedef struct {
    const note_t *notes;
    int count;
    int priority;
} sound_t;

// Ignored while a sound of higher priority plays.
void sound_play(const sound_t *sound);
// Call once a tick.
void sound_tick(void);
void sound_stop(void);
bool sound_playing(void);

#endif
