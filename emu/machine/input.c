/* The timed queue through which keys and the mouse reach the machine. */
#include "machine/input.h"

#include "machine/machine.h"

enum { LARGEST_KEY = DC_KEY_EXTENDED | 0x7F };

static dc_input *at(dc_input_queue *queue, unsigned place) {
    return &queue->waiting[(queue->first + place) % DC_INPUT_QUEUE];
}

bool dc_send(dc_machine *m, dc_input input) {
    dc_input_queue *queue = &m->input;
    if (queue->count == DC_INPUT_QUEUE) {
        return false;
    }
    const dc_clock earliest = queue->count > 0 ? at(queue, queue->count - 1U)->clock : 0;
    input.clock = input.clock > earliest ? input.clock : earliest;
    input.clock = input.clock > m->cpu.clock ? input.clock : m->cpu.clock;
    input.code &= LARGEST_KEY;
    *at(queue, queue->count++) = input;
    return true;
}

dc_clock dc_input_next(const dc_input_queue *queue) {
    return queue->count > 0 ? queue->waiting[queue->first].clock : DC_NEVER;
}

void dc_input_deliver(dc_machine *m) {
    dc_input_queue *queue = &m->input;
    while (dc_input_next(queue) <= m->cpu.clock) {
        const dc_input input = *at(queue, 0);
        queue->first = (queue->first + 1) % DC_INPUT_QUEUE;
        queue->count--;
        if (input.kind == DC_INPUT_KEY_DOWN || input.kind == DC_INPUT_KEY_UP) {
            dc_pc_key(m, input.clock, input.code, input.kind == DC_INPUT_KEY_DOWN);
        } else if (input.kind <= DC_INPUT_BUTTON_UP) {
            dc_mouse_input(m, &input);
        }
    }
}

void dc_input_transfer(dc_machine *m, dc_stream *stream) {
    dc_input_queue *queue = &m->input;
    DC_FIELD(stream, queue->count);
    if (!dc_stream_require(stream, queue->count <= DC_INPUT_QUEUE, "too many inputs are waiting")) {
        return;
    }
    for (unsigned i = 0; i < queue->count; i++) {
        dc_input *input = at(queue, i);
        uint8_t kind = (uint8_t)input->kind;
        DC_FIELD(stream, input->clock);
        DC_FIELD(stream, kind);
        DC_FIELD(stream, input->code);
        DC_FIELD(stream, input->x);
        DC_FIELD(stream, input->y);
        input->kind = (dc_input_kind)kind;
        input->code &= LARGEST_KEY;
    }
}
