/* What the fuzz targets share. */
#include "fuzz.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char folder[] = "scratch-XXXXXX";

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

static void remove_folder(void) {
    nftw(folder, remove_one, 4, FTW_DEPTH | FTW_PHYS);
}

const char *fuzz_file(const char *name, const void *data, size_t size, size_t length) {
    static bool made;
    static char path[64];
    if (!made && (mkdtemp(folder) == NULL || atexit(remove_folder) != 0)) {
        abort();
    }
    made = true;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    if (file == NULL || fwrite(data, 1, size, file) != size || fclose(file) != 0 ||
        truncate(path, (off_t)length) != 0) {
        abort();
    }
    return path;
}

void fuzz_require_reason(const dc_error *error) {
    if (error->text[0] == '\0') {
        abort();
    }
}

dc_machine *fuzz_load(const char *path) {
    const dc_config config = dc_default_config();
    dc_error error = {0};
    dc_machine *machine = dc_create(&config, &error);
    if (machine != NULL && dc_load(machine, &(dc_program){.path = path}, &error)) {
        return machine;
    }
    fuzz_require_reason(&error);
    dc_destroy(machine);
    return NULL;
}

void fuzz_run(dc_machine *machine, dc_clock clocks) {
    dc_run(machine, (dc_limits){.clock = dc_count(machine).clocks + clocks});
    const dc_picture picture = dc_frame(machine);
    if (picture.width > DC_PICTURE_MAX || picture.height > DC_PICTURE_MAX) {
        abort();
    }
    dc_frame_hash(machine);
}
