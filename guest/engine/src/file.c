// Packed files and DOS files.
#include <engine/file.h>
#include <engine/system.h>

enum { DOS_OPEN = 0x3D00, DOS_CLOSE = 0x3E00, DOS_READ = 0x3F00 };
enum { DOS_SEEK = 0x4200, DOS_SEEK_END = 0x4202, LONGEST_READ = 0x8000 };

extern const blob_t *const __files[], *const __files_end[]; // from game.ld

static char upper(char letter) {
    return letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter;
}

static const blob_t *find_packed(const char *name) {
    for (const blob_t *const *file = __files; file != __files_end; file++) {
        for (int i = 0; upper(name[i]) == upper((*file)->name[i]); i++) {
            if (!name[i]) {
                return *file;
            }
        }
    }
    return NULL;
}

static bool call_dos(registers_t *registers) {
    system_interrupt(0x21, registers);
    return !(registers->flags & FLAG_CARRY);
}

bool file_open(file_t *file, const char *name) {
    *file = (file_t){.packed = find_packed(name)};
    if (file->packed) {
        file->size = file->packed->size;
        return true;
    }
    far_t path = far_address(name);
    registers_t open = {.ax = DOS_OPEN, .ds = path >> 4, .dx = path & 15};
    if (!system_has_dos() || !call_dos(&open)) {
        return false;
    }
    file->handle = open.ax;
    registers_t seek = {.ax = DOS_SEEK_END, .bx = file->handle};
    file->size = call_dos(&seek) ? (uint32_t)seek.dx << 16 | seek.ax : 0;
    return true;
}

static uint32_t read_from_dos(const file_t *file, far_t to, uint32_t size) {
    uint32_t done = 0;
    bool more = call_dos(&(registers_t){
        .ax = DOS_SEEK, .bx = file->handle, .cx = file->position >> 16, .dx = file->position});
    while (more && done < size) {
        registers_t read = {.ax = DOS_READ,
                            .bx = file->handle,
                            .cx = size - done < LONGEST_READ ? size - done : LONGEST_READ,
                            .ds = (to + done) >> 4,
                            .dx = (to + done) & 15};
        more = call_dos(&read) && read.ax > 0;
        done += more ? read.ax : 0;
    }
    return done;
}

uint32_t file_read(file_t *file, far_t to, uint32_t size) {
    if (file->position >= file->size) {
        return 0;
    }
    size = size < file->size - file->position ? size : file->size - file->position;
    if (file->packed) {
        far_copy(to, file->packed->data + file->position, size);
    } else {
        size = read_from_dos(file, to, size);
    }
    file->position += size;
    return size;
}

void file_close(file_t *file) {
    if (file->handle) {
        call_dos(&(registers_t){.ax = DOS_CLOSE, .bx = file->handle});
    }
    *file = (file_t){0};
}

// A loaded file has no name; that tells it from a packed one, which must not be freed.
bool file_load(blob_t *contents, const char *name) {
    *contents = (blob_t){0};
    file_t file;
    if (!file_open(&file, name)) {
        return false;
    }
    *contents = file.packed ? *file.packed : (blob_t){far_alloc(file.size), file.size, NULL};
    bool loaded =
        file.packed || (contents->data && file_read(&file, contents->data, file.size) == file.size);
    file_close(&file);
    if (!loaded) {
        file_unload(contents);
    }
    return loaded;
}

void file_unload(blob_t *contents) {
    if (!contents->name) {
        far_free(contents->data);
    }
    *contents = (blob_t){0};
}
