/* The speaker's events. */
#include "pc/speaker.h"

#include "machine/machine.h"

void dc_speaker_update(dc_machine *m, dc_speaker *speaker, const dc_counter *timer, bool enabled) {
    const uint32_t period = enabled ? dc_counter_tone(timer) : 0;
    const bool level = enabled && period == 0 && (timer->out || dc_counter_is_periodic(timer));
    if (period != speaker->period || level != speaker->level) {
        *speaker = (dc_speaker){.period = period, .level = level};
        DC_EMIT(m, DC_EVENT_SPEAKER, .value = period, .address = level);
    }
}

uint64_t dc_speaker_ticks_to_change(const dc_counter *timer) {
    if (dc_counter_is_periodic(timer)) {
        return DC_NEVER;
    }
    return dc_counter_ticks_to(timer, !timer->out);
}
