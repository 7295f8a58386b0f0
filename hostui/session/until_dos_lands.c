/* Lets the program link until emu/dos has its files; the real function then takes over. */
#include "dotclock/dotclock.h"

__attribute__((weak)) void dc_discard_writes(dc_machine *machine) {
    (void)machine;
}
