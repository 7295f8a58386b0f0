// The far heap: first fit over a chain of blocks, each after a header of one paragraph.
#include "heap.h"

// A header holds the block's size, itself included, with this bit set while it is in use.
enum { PARAGRAPH = 16, IN_USE = 1 };

static far_t heap_first, heap_end;

void heap_start(far_t start, far_t end) {
    heap_first = start;
    heap_end = end;
    if (start < end) {
        far_write32(start, end - start);
    }
}

// The first free block from `block` on, merged with the free ones after it; 0 if there is none.
static far_t next_free(far_t block, uint32_t *size) {
    while (block < heap_end && far_read32(block) & IN_USE) {
        block += far_read32(block) - IN_USE;
    }
    if (block >= heap_end) {
        return 0;
    }
    far_t after = block;
    while (after < heap_end && !(far_read32(after) & IN_USE)) {
        after += far_read32(after);
    }
    *size = after - block;
    far_write32(block, *size);
    return block;
}

far_t far_alloc(uint32_t size) {
    if (size > heap_end) {
        return 0;
    }
    uint32_t needed = (size + 2 * PARAGRAPH - 1) / PARAGRAPH * PARAGRAPH;
    uint32_t room = 0;
    for (far_t block = heap_first; (block = next_free(block + room, &room));) {
        if (room >= needed) {
            if (room > needed) {
                far_write32(block + needed, room - needed);
            }
            far_write32(block, needed | IN_USE);
            return block + PARAGRAPH;
        }
    }
    return 0;
}

void far_free(far_t block) {
    if (block) {
        far_write32(block - PARAGRAPH, far_read32(block - PARAGRAPH) & ~IN_USE);
    }
}

uint32_t far_largest(void) {
    uint32_t largest = PARAGRAPH;
    uint32_t room = 0;
    for (far_t block = heap_first; (block = next_free(block + room, &room));) {
        largest = room > largest ? room : largest;
    }
    return largest - PARAGRAPH;
}
