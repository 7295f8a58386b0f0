// The object pool and collisions.
#include "hosted.h"

#include <engine/collide.h>
#include <engine/object.h>

static object_t objects[4];
static pool_t pool = {objects, 4, false};

static void count_calls(object_t *object) {
    object->data[0]++;
}

static void replace_self_and_next(object_t *object) {
    pool_remove(&pool, object);
    pool_remove(&pool, object + 1);
    assert_ptr_equal(pool_spawn(&pool, &(object_t){.action = count_calls, .kind = 2}), &objects[3]);
    assert_null(pool_spawn(&pool, &(object_t){0}));
}

static void objects_come_and_go_in_mid_update(void **state) {
    (void)state;
    pool_spawn(&pool, &(object_t){.action = replace_self_and_next, .kind = 1});
    pool_spawn(&pool, &(object_t){.action = count_calls, .kind = 1});
    pool_spawn(&pool, &(object_t){.action = count_calls, .kind = 1, .dx = FIXED(1.5)});
    pool_update(&pool);
    assert_int_equal(objects[1].data[0], 0);
    assert_int_equal(objects[3].data[0], 0);
    pool_update(&pool);
    assert_int_equal(objects[2].data[0], 2);
    assert_int_equal(objects[2].x, FIXED(3));
    assert_int_equal(objects[3].data[0], 1);
    assert_ptr_equal(pool_next(&pool, NULL, 3), &objects[2]);
    assert_null(pool_next(&pool, &objects[2], 1));
    assert_ptr_equal(pool_spawn(&pool, &(object_t){0}), &objects[0]);
    pool_clear(&pool);
    assert_null(pool_next(&pool, NULL, ~0U));
}

static void objects_share_a_sheet_and_hit_by_kind(void **state) {
    (void)state;
    sprite_t frames[] = {{.image = bitmap_from("1")}, {.image = bitmap_from("111")}};
    const sheet_t sheet = {frames, 2};
    const anim_list_t grow = {NULL, 2, 1, ANIM_ONCE};
    object_t *first =
        pool_spawn(&pool, &(object_t){.sheet = &sheet, .anim = {&grow, 0}, .kind = 1});
    object_t *second =
        pool_spawn(&pool, &(object_t){.sheet = &sheet, .x = FIXED(2), .kind = 2, .depth = -1});
    assert_null(pool_hit(&pool, first, 3, 100));
    pool_update(&pool);
    assert_ptr_equal(pool_hit(&pool, first, 3, 100), second);
    assert_null(pool_hit(&pool, first, 1, 100));
    drawlist_entry_t entries[2];
    assert_true(pool_draw(&pool, &(drawlist_t){entries, 2, 0}));
    assert_ptr_equal(entries[1].placed.sprite, &frames[1]);
    assert_false(pool_draw(&pool, &(drawlist_t){entries, 1, 0}));
    pool_clear(&pool);
}

static void sprites_collide_by_box_and_by_pixel(void **state) {
    (void)state;
    const sprite_t wedge = {.image = bitmap_from("1... 11.. 111. 1111")};
    const placed_t first = {&wedge, 0, 0, 0};
    assert_true(collide_boxes(&first, &(placed_t){&wedge, 3, 0, 0}, 100));
    assert_false(collide_boxes(&first, &(placed_t){&wedge, 4, 0, 0}, 100));
    assert_false(collide_boxes(&first, &(placed_t){&wedge, 2, 0, 0}, 50));
    assert_true(collide_boxes(&first, &(placed_t){&wedge, 1, 0, 0}, 50));
    assert_false(collide_pixels(&first, &(placed_t){&wedge, 2, -2, 0}));
    assert_true(collide_pixels(&first, &(placed_t){&wedge, 1, -2, 0}));
    assert_true(collide_pixels(&first, &(placed_t){&wedge, 3, 3, 0}));
    assert_false(collide_pixels(&first, &(placed_t){&wedge, 7, 3, SPRITE_MIRROR}));
    assert_true(collide_pixels(&first, &(placed_t){&wedge, 7, 3, SPRITE_MIRROR | SPRITE_OPAQUE}));
}

static void boxes_slide_along_tiles(void **state) {
    (void)state;
    bitmap_t cells = bitmap_from("..1. .... .1..");
    const map_t map = {cells.pixels, 4, 3};
    obstacles_t obstacles = {&map, &(tileset_t){0, 8, 8, 2}, (const uint8_t[]){0, 1}, false};
    rect_t box = {1, 1, 4, 4};
    assert_int_equal(collide_move(&obstacles, &box, 100, 5), BLOCKED_X);
    assert_memory_equal(&box, (&(rect_t){12, 6, 4, 4}), sizeof box);
    assert_int_equal(collide_move(&obstacles, &box, -1, 100), BLOCKED_Y);
    assert_memory_equal(&box, (&(rect_t){11, 12, 4, 4}), sizeof box);
    assert_true(collide_tiles(&obstacles, (rect_t){-1, 0, 4, 4}));
    obstacles.wraps = true;
    assert_false(collide_tiles(&obstacles, (rect_t){-8, 0, 4, 4}));
    assert_true(collide_tiles(&obstacles, (rect_t){-9, 0, 4, 4}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOSTED_TEST(objects_come_and_go_in_mid_update),
        HOSTED_TEST(objects_share_a_sheet_and_hit_by_kind),
        HOSTED_TEST(sprites_collide_by_box_and_by_pixel),
        HOSTED_TEST(boxes_slide_along_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
