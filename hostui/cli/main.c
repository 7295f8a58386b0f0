/* dotclock: everything that needs no display. */
#include "cli/cli.h"

int main(int argc, char **argv) {
    return cli_main(argc, argv, NULL);
}
