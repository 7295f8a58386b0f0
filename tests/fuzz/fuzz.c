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
    remove(path); /* some file systems go to the disk when a file is emptied and written again */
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
