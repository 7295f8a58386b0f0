// Copying and filling far memory, as rows for the drawing loops.
#include "loops.h"

#include <engine/system.h>

enum { ROW = 0x4000 };

static void run(loop_t *loop, far_t to, far_t from, uint32_t size, uint8_t value) {
    loop_job_t job;
    job.height = 1;
    job.to_pitch = job.from_pitch = 0;
    job.value = value;
    for (uint32_t done = 0; done < size; done += ROW) {
        job.to = to + done;
        job.from = from + done;
        job.width = size - done < ROW ? size - done : ROW;
        loop(&job);
    }
}

void far_copy(far_t to, far_t from, uint32_t size) {
    run(loop_copy, to, from, size, 0);
}

void far_fill(far_t to, uint8_t value, uint32_t size) {
    run(loop_fill, to, 0, size, value);
}

void far_read(void *to, far_t from, uint16_t size) {
    far_copy(far_address(to), from, size);
}

void far_write(far_t to, const void *from, uint16_t size) {
    far_copy(to, far_address(from), size);
}
