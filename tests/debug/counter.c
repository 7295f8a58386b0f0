/* A guest for gdb to debug. The test finds its lines by the words in their comments. */
#include <engine/engine.h>

static volatile int total;

static __attribute__((noinline)) int square(int value) {
    volatile int product = value * value; /* BREAK */
    return product;                       /* STEP */
}

int main(void) {
    for (int i = 1; i <= 5; i++) {
        total += square(i); /* CALL */
    }
    return total;
}
