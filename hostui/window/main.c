/* dotclock-window: the same program with a display. dotclock starts it when one is needed. */
#include "cli/cli.h"
#include "debugger/window.h"
#include "util/message.h"
#include "window/launcher.h"
#include "window/viewer.h"

static int debug(viewer *v, debugger *d, int gdb_port, const char *message) {
    dc_error error;
    if (!desktop_start(&error)) {
        say("%s", error.text);
        return STATUS_ERROR;
    }
    if (v) {
        viewer_set_aside(v, true);
    }
    int status = debugger_window(d, gdb_port, message);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    if (v) {
        viewer_set_aside(v, false);
    }
    return status;
}

int main(int argc, char **argv) {
    static const frontend display = {launcher_run, viewer_open, viewer_close,
                                     viewer_idle,  viewer_tell, debug};
    int status = cli_main(argc, argv, &display);
    SDL_Quit();
    return status;
}
