// The far heap's set-up.
#ifndef ENGINE_HEAP_H
#define ENGINE_HEAP_H

#include <engine/far.h>

// Both ends are multiples of 16.
void heap_start(far_t start, far_t end);

#endif
