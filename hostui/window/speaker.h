/* The PC speaker, through SDL. The device opens at the first sound, and having none is no error. */
#ifndef WINDOW_SPEAKER_H
#define WINDOW_SPEAKER_H

#include "session/session.h"

typedef struct speaker speaker;

speaker *speaker_open(session *s);

/* Plays the sound up to the present, or throws it away. */
void speaker_flush(speaker *sp, bool audible);
void speaker_close(speaker *sp);

#endif
