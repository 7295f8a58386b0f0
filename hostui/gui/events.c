/* SDL's own wait wakes itself through a second X connection. If the event closes the window, that
 * message can come too late, and the X error ends the process. So this one polls. */
#include "gui/events.h"

#include <SDL.h>

enum { POLL_MILLISECONDS = 10 };

void events_wait(unsigned milliseconds) {
    for (unsigned waited = 0; waited < milliseconds; waited += POLL_MILLISECONDS) {
        SDL_PumpEvents();
        if (SDL_HasEvents(SDL_FIRSTEVENT, SDL_LASTEVENT)) {
            return;
        }
        SDL_Delay(POLL_MILLISECONDS);
    }
}
