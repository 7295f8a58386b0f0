/* Any bytes from gdb: through the framing, and also line by line as well-framed requests. */
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "gdb/stub.h"

enum { MOST_REQUESTS = 32 };

static void frame_reply(void *context, const char *payload) {
    static char framed[PACKET_FRAMED_MAX];
    (void)context;
    if (strlen(payload) > PACKET_MAX) {
        abort();
    }
    packet_frame(payload, framed);
}

static bool interrupt_at_once(void *context) {
    ((gdb_stub *)context)->was_interrupted = true;
    return false;
}

/* The other `monitor` commands are the console's, and some of those write files. */
static bool is_harmless(const char *request) {
    static const char disassemble[] = "qRcmd,646973617373656d626c65";
    return strncmp(request, "qRcmd", 5) != 0 ||
           strncmp(request, disassemble, strlen(disassemble)) == 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static packet_reader reader;
    char program[] = "seeds/worker.com";
    settings wanted = settings_default();
    dc_error error;
    wanted.program = program;
    wanted.config.speed = (dc_speed){1000000, 1}; /* so that a frame is few instructions */
    session *s = session_open(&wanted, &error);
    gdb_stub stub = {.d = debugger_attach(s, 0, &error), .send = frame_reply};
    stub.d->pump = (debugger_pump){&stub, interrupt_at_once};

    reader = (packet_reader){0};
    buffer line = {0};
    unsigned requests = 0;
    for (size_t i = 0; i < size && requests < MOST_REQUESTS; i++) {
        const bool framed = packet_feed(&reader, data[i]) == PACKET_READY;
        if (framed || data[i] == '\n') {
            const char *request = framed ? reader.payload : buffer_text(&line);
            if (is_harmless(request)) {
                gdb_stub_answer(&stub, request);
            }
            buffer_free(&line);
            requests++;
        } else if (line.size < PACKET_MAX) {
            buffer_add_byte(&line, data[i]);
        }
    }
    buffer_free(&line);
    gdb_stub_end(&stub);
    debugger_detach(stub.d);
    session_close(s);
    return 0;
}
