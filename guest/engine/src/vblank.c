// The retrace interrupt.
#include "beam.h"
#include "blit.h"
#include "timer.h"
#include "undo.h"

#include <engine/vblank.h>

// How early the timer fires: enough for the longest time that interrupts are held off.
enum { LEAD_TICKS = 256 };

static void (*frame_handler)(void);

// The interrupt may land in the middle of the main program's drawing.
static void run_with_planes_saved(void) {
    uint8_t sequencer_index = port_in8(PORT_SEQUENCER);
    uint8_t graphics_index = port_in8(PORT_GRAPHICS);
    uint8_t planes = port_in_indexed(PORT_SEQUENCER, SEQUENCER_MAP_MASK);
    uint8_t read_plane = port_in_indexed(PORT_GRAPHICS, GRAPHICS_READ_MAP);
    uint8_t mode = port_in_indexed(PORT_GRAPHICS, GRAPHICS_MODE);
    blit_begin_latches();
    far_write8(VGA_MEMORY + VGA_LATCH_STORE, 0);
    blit_end_latches();

    frame_handler();

    far_read8(VGA_MEMORY + VGA_LATCH_STORE);
    port_out_indexed(PORT_GRAPHICS, GRAPHICS_MODE, mode);
    port_out_indexed(PORT_GRAPHICS, GRAPHICS_READ_MAP, read_plane);
    blit_enable_planes(planes);
    port_out8(PORT_GRAPHICS, graphics_index);
    port_out8(PORT_SEQUENCER, sequencer_index);
}

static void on_timer(void) {
    // If this came too late, the wait lasts a frame, and the timer must not fire meanwhile.
    uint32_t fired = timer_restart(PIT_LONGEST, on_timer);
    while (!beam_in_retrace()) {
    }
    uint32_t now = timer_restart(video_frame_ticks() - LEAD_TICKS, on_timer);
    beam_retrace_began(now);
    // After a handler that overran its frame, one is left out, or the main program would starve.
    if (now - fired > 2 * LEAD_TICKS) {
        return;
    }
    if (beam.screen.planar) {
        run_with_planes_saved();
    } else {
        frame_handler();
    }
}

void vblank_start(void (*handler)(void)) {
    video_wait_retrace();
    uint32_t flags = interrupts_off();
    frame_handler = handler;
    if (!beam.by_interrupt) {
        beam.by_interrupt = true;
        uint32_t late = clock_now() - beam.retrace_time;
        timer_restart(video_frame_ticks() - LEAD_TICKS - late, on_timer);
        undo_at_exit(vblank_stop);
    }
    interrupts_restore(flags);
}

void vblank_stop(void) {
    uint32_t flags = interrupts_off();
    beam.by_interrupt = false;
    timer_restart(PIT_LONGEST, NULL);
    interrupts_restore(flags);
}
