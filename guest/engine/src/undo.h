// What the engine's own modules put back when the game leaves.
#ifndef ENGINE_UNDO_H
#define ENGINE_UNDO_H

// As system_at_exit(), and in one order with it, but with room that a game cannot use up.
void undo_at_exit(void (*undo)(void));

#endif
