/* Waiting for SDL's events. Use this in place of SDL_WaitEvent and SDL_WaitEventTimeout. */
#ifndef GUI_EVENTS_H
#define GUI_EVENTS_H

/* Returns when there is an event, which stays queued, or after about so long. */
void events_wait(unsigned milliseconds);

#endif
