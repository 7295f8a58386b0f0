// Scrolls along scene_camera(). Arguments: the video mode, the number of tiles, the panel's height.
#include "stamp.h"

int main(void) {
    static scroller_t scroller;
    surface_t *screen = video_open(next_argument());
    tileset_t tiles = make_scene_tiles(next_argument());
    map_t map = make_scene_map(MAP_WIDTH, MAP_HEIGHT, tiles.count);
    sprite_t sprite = make_scene_sprite(screen);
    load_scene_palette();
    ASSERT(scroller_open(&scroller, &tiles, &map, next_argument()));
    draw_clear(&scroller.panel, PANEL_COLOR);

    for (int step = 0; step < SCROLL_STEPS; step++) {
        if (step == CHANGE_STEP) {
            scroller_set_tile(&scroller, CHANGED_COLUMN - MAP_WIDTH, CHANGED_ROW, 0);
        }
        scene_point_t camera = scene_camera(step);
        if (step >= SCROLL_STEPS / 2) {
            camera.x = int_wrap(camera.x, 16 * MAP_WIDTH);
            camera.y = int_wrap(camera.y, 16 * MAP_HEIGHT);
        }
        surface_t *world = scroller_begin(&scroller, camera.x, camera.y);
        for (int i = 0; i < SPRITES; i++) {
            scene_point_t at = scene_sprite(i, step);
            sprite_draw(world, &sprite, camera.x + at.x, camera.y + at.y, SPRITE_KEYED);
        }
        stamp(world, camera.x, camera.y, step);
        point_t near = scroller_nearest(&scroller, camera.x + 5 + 3 * 16 * MAP_WIDTH,
                                        camera.y + 6 - 16 * MAP_HEIGHT);
        ASSERT(near.x == camera.x + 5 && near.y == camera.y + 6);
        scroller_show(&scroller);
        if (step == 0) {
            log_line("ready");
        }
    }
    video_wait_retrace();
    log_line("done");
    return 0;
}
