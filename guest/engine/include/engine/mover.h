// Sprites that the retrace interrupt moves, animates and draws, whatever the main program does.
#ifndef ENGINE_MOVER_H
#define ENGINE_MOVER_H

#include <engine/anim.h>
#include <engine/sprite.h>

typedef struct mover mover_t;

struct mover {
    const sheet_t *sheet; // NULL is invisible
    int x, y, frame;      // change them with mover_place()
    unsigned flags;       // SPRITE_*
    anim_t anim;          // if it has a list, it sets the frame
    // If set, called in the interrupt once a frame, before drawing; see vblank.h for its limits.
    void (*action)(mover_t *mover);
    placed_t drawn; // the engine's own
};

// Later movers are in front. Give each the sheet with its largest frames before starting; the main
// program must not draw where they are. False if there is no room to save what is under them.
bool movers_start(surface_t *screen, mover_t *movers, int count);
// Erases them.
void movers_stop(void);

// Stores all three at once, as the interrupt sees it.
void mover_place(mover_t *mover, int x, int y, int frame);

#endif
