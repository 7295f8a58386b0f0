// The score panel below the sky, which is drawn straight on the screen.
#ifndef PANEL_H
#define PANEL_H

#include <engine/engine.h>

typedef enum { NOTICE_DEMO, NOTICE_KEYS, NOTICE_GAME_OVER } notice_t;

void panel_open(surface_t *screen);
// Redraws what has changed. Call it while the beam is far above the panel.
void panel_update(int score, int lives, notice_t notice);

#endif
