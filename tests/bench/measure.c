/* Runs a command with its output discarded, and prints its exit status, its wall and CPU seconds
 * and its peak memory in KiB. Usage: measure COMMAND... */
#include <fcntl.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double seconds(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

int main(int argc, char **argv) {
    const double start = now();
    const pid_t child = argc > 1 ? fork() : -1;
    if (child == 0) {
        const int nothing = open("/dev/null", O_RDWR);
        for (int stream = 0; nothing >= 0 && stream < 3; stream++) {
            dup2(nothing, stream);
        }
        execvp(argv[1], argv + 1);
        _exit(127);
    }
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) != child) {
        fprintf(stderr, "usage: measure COMMAND...\n");
        return 1;
    }
    printf("%d %.6f %.6f %ld\n", WIFEXITED(status) ? WEXITSTATUS(status) : -1, now() - start,
           seconds(usage.ru_utime) + seconds(usage.ru_stime), usage.ru_maxrss);
    return 0;
}
