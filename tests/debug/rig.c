/* See rig.h. */
#include "rig.h"

#include <stdlib.h>
#include <string.h>

static void require(bool condition, const char *why) {
    if (!condition) {
        fprintf(stderr, "%s\n", why);
        exit(EXIT_FAILURE);
    }
}

debugger *rig_open(const char *program, unsigned history_mib) {
    dc_error error;
    settings wanted = settings_default();
    wanted.program = text_copy(program);
    session *s = session_open(&wanted, &error);
    settings_free(&wanted);
    require(s != NULL, error.text);
    debugger *d = debugger_attach(s, history_mib, &error);
    require(d != NULL, error.text);
    return d;
}

void rig_close(debugger *d) {
    session *s = d->session;
    debugger_detach(d);
    session_close(s);
}

void rig_do(debugger *d, const char *format, ...) {
    buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    buffer answer = {0};
    const command_status status = debugger_ask(d, line.data, &answer);
    require(status == COMMAND_DONE, buffer_text(&answer));
    buffer_free(&answer);
    buffer_free(&line);
}

buffer rig_state(debugger *d) {
    dc_error error;
    size_t size = 0;
    uint8_t *bytes = dc_state_save(d->machine, &size, &error);
    require(bytes != NULL, error.text);
    buffer state = {0};
    buffer_add(&state, bytes, size);
    free(bytes);
    return state;
}

void rig_require_state(debugger *d, buffer *expected) {
    buffer state = rig_state(d);
    require(state.size == expected->size && memcmp(state.data, expected->data, state.size) == 0,
            "the machine is in another state");
    buffer_free(&state);
    buffer_free(expected);
}
