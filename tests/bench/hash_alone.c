/* Hashes as many bytes as some 640x400 frames have, with libxxhash and nothing else.
 * Usage: hash_alone FRAMES */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

int main(int argc, char **argv) {
    static unsigned char ppm[sizeof "P6\n640 400\n255" + 640 * 400 * 3];
    XXH64_hash_t sum = 0;
    memset(ppm, 0x55, sizeof ppm);
    for (long frames = argc > 1 ? strtol(argv[1], NULL, 10) : 0; frames > 0; frames--) {
        ppm[frames % 1000]++;
        sum += XXH3_64bits(ppm, sizeof ppm);
    }
    printf("%llx\n", (unsigned long long)sum);
    return 0;
}
