// The frame-load meter.
#include "beam.h"

#include <engine/draw.h>
#include <engine/fixed.h>
#include <engine/meter.h>

void meter_update(meter_t *meter) {
    uint32_t frame = video_frame_ticks();
    meter->load = beam.work_ticks / (frame / 100);
    meter->peak = int_max(meter->peak, meter->load);
    meter->missed += int_max((int)((beam.cycle_ticks + frame / 2) / frame) - beam.cadence, 0);
}

void meter_draw(const meter_t *meter, surface_t *surface, rect_t area, uint8_t color,
                uint8_t background) {
    int bar = int_min(meter->load, 100) * area.width / 100;
    int mark = int_min(meter->peak, 100) * (area.width - 1) / 100;
    draw_fill(surface, (rect_t){area.x, area.y, bar, area.height}, color);
    draw_fill(surface, (rect_t){area.x + bar, area.y, area.width - bar, area.height}, background);
    draw_fill(surface, (rect_t){area.x + mark, area.y, 1, area.height}, color);
}
