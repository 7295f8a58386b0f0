// Animation by frame lists.
#include <engine/anim.h>

void anim_play(anim_t *anim, const anim_list_t *list) {
    if (anim->list != list) {
        *anim = (anim_t){list, 0};
    }
}

void anim_tick(anim_t *anim) {
    anim->time++;
}

static unsigned steps_taken(const anim_t *anim) {
    return anim->time / (anim->list->ticks ? anim->list->ticks : 1);
}

int anim_frame(const anim_t *anim) {
    const anim_list_t *list = anim->list;
    if (!list || list->count == 0) {
        return 0;
    }
    unsigned last = list->count - 1;
    unsigned step = steps_taken(anim);
    if (list->mode == ANIM_ONCE) {
        step = step < last ? step : last;
    } else if (list->mode == ANIM_PING_PONG && last > 0) {
        step %= 2 * last;
        step = step <= last ? step : 2 * last - step;
    } else {
        step %= list->count;
    }
    return list->frames ? list->frames[step] : (int)step;
}

bool anim_finished(const anim_t *anim) {
    return anim->list && anim->list->mode == ANIM_ONCE && steps_taken(anim) >= anim->list->count;
}
