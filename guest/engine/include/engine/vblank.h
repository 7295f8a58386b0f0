// An interrupt at each vertical retrace. Most cards leave their own unwired, so the timer is set
// to fire just before it, and is locked to it again every frame.
#ifndef ENGINE_VBLANK_H
#define ENGINE_VBLANK_H

// The handler runs with interrupts off. It may draw on any surface, but must not wait for the
// retrace, allocate, or call DOS or the BIOS. Set the video mode first.
void vblank_start(void (*handler)(void));
void vblank_stop(void);

#endif
