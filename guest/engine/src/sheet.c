// Sheets made at run time.
#include <engine/draw.h>
#include <engine/sprite.h>

// Appends a blank frame. If there is no room, frees the whole sheet and returns NULL.
static sprite_t *add_frame(sheet_t *sheet, int width, int height) {
    sprite_t *frame = &sheet->frames[sheet->count];
    *frame = (sprite_t){0};
    if (!bitmap_create(&frame->image, width, height)) {
        sheet_destroy(sheet);
        return NULL;
    }
    sheet->count++;
    return frame;
}

bool sheet_cut(sheet_t *sheet, sprite_t *frames, const bitmap_t *picture, sheet_grid_t grid) {
    *sheet = (sheet_t){frames, 0};
    if (grid.width <= 0 || grid.height <= 0) {
        return false;
    }
    int step_x = grid.width + grid.border;
    int step_y = grid.height + grid.border;
    int columns = picture->width / step_x;
    if (grid.count > columns * (picture->height / step_y)) {
        return false;
    }
    surface_t from = surface_of_bitmap(picture);
    for (int i = 0; i < grid.count; i++) {
        const sprite_t *frame = add_frame(sheet, grid.width, grid.height);
        if (!frame) {
            return false;
        }
        bitmap_get(&from, grid.border + i % columns * step_x, grid.border + i / columns * step_y,
                   &frame->image);
    }
    return true;
}

bool sheet_mirror(sheet_t *sheet, sprite_t *frames, const sheet_t *original) {
    *sheet = (sheet_t){frames, 0};
    for (int i = 0; i < original->count; i++) {
        rect_t box = sprite_box(&original->frames[i], 0, 0, SPRITE_MIRROR);
        sprite_t *frame = add_frame(sheet, box.width, box.height);
        if (!frame) {
            return false;
        }
        frame->offset_x = box.x;
        frame->offset_y = box.y;
        surface_t to = surface_of_bitmap(&frame->image);
        sprite_draw(&to, &original->frames[i], -box.x, -box.y, SPRITE_MIRROR);
    }
    return true;
}

void sheet_destroy(sheet_t *sheet) {
    for (int i = 0; i < sheet->count; i++) {
        bitmap_destroy(&sheet->frames[i].image);
        far_free(sheet->frames[i].fast);
    }
    sheet->count = 0;
}
