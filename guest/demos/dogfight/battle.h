// The rules of dogfight: everything that flies, and the score.
#ifndef BATTLE_H
#define BATTLE_H

#include <engine/engine.h>

enum { SKY_HEIGHT = 168, MAX_OBJECTS = 40, MAX_LIVES = 3 };

typedef struct {
    int right, down; // -1, 0 or 1
    bool fire, roll;
} controls_t;

typedef struct {
    pool_t pool;
    int score, lives;
    int shake; // ticks for which the screen still shakes
} battle_t;

extern battle_t battle;

void battle_start(void);
void battle_tick(controls_t controls);
// What the demo does while it plays itself.
controls_t battle_autopilot(void);

#endif
