// Retained drawing and auto-tiling.
#include "hosted.h"

#include <engine/autotile.h>
#include <engine/draw.h>
#include <engine/drawlist.h>
#include <engine/map.h>
#include <engine/memory.h>
#include <engine/random.h>
#include <engine/stage.h>

#include <stdio.h>

enum { COLUMNS = 36, ROWS = 5, TILE = 2, IDS = 8, GROUP = 3 };

typedef struct {
    tileset_t tiles;
    map_t map;
    bitmap_t pixels;
    surface_t surface;
    sprite_t sprites[3];
    stage_t stage;
    stage_part_t parts[IDS * GROUP];
} fixture_t;

static char drawn[256];

static void open_stage(fixture_t *f) {
    bitmap_t cells;
    assert_true(bitmap_create(&cells, COLUMNS, ROWS));
    assert_true(bitmap_create(&f->pixels, COLUMNS * TILE, ROWS * TILE));
    f->map = (map_t){cells.pixels, COLUMNS, ROWS};
    f->tiles = (tileset_t){bitmap_from("12 21 33 3.").pixels, TILE, TILE, 2};
    f->surface = surface_of_bitmap(&f->pixels);
    f->sprites[0] = (sprite_t){.image = bitmap_from("444 4.4 444")};
    f->sprites[1] = (sprite_t){bitmap_from("5555555555555555 66666.66666.6666"), -5, -1, 0};
    f->sprites[2] = (sprite_t){.image = bitmap_from("78 78 .8 78 7. 78")};
    assert_true(
        stage_open(&f->stage, &f->surface, &f->tiles, &f->map, f->parts, COUNT_OF(f->parts)));
}

static void any_changes_give_the_picture_drawn_afresh(void **state) {
    (void)state;
    static fixture_t f;
    open_stage(&f);
    placed_t groups[IDS][GROUP];
    int counts[IDS] = {0};
    int depths[IDS] = {0};
    bitmap_t afresh;
    assert_true(bitmap_create(&afresh, f.pixels.width, f.pixels.height));
    surface_t model = surface_of_bitmap(&afresh);

    for (int round = 0; round < 1500; round++) {
        for (int changes = random_below(4); changes > 0; changes--) {
            int id = random_below(IDS);
            int kept = random_below(counts[id] + 1);
            counts[id] = random_below(GROUP + 1);
            depths[id] = random_below(4) ? depths[id] : random_below(3);
            for (int i = kept; i < counts[id]; i++) {
                groups[id][i] = (placed_t){&f.sprites[random_below(3)], random_between(-4, 76),
                                           random_between(-4, 12), random_below(4)};
            }
            assert_true(stage_set_group(&f.stage, id, depths[id], groups[id], counts[id]));
        }
        stage_set_square(&f.stage, random_below(COLUMNS), random_below(ROWS), random_below(2));
        (round % 10 == 9 ? stage_update_naive : stage_update)(&f.stage);

        for (int i = 0; i < COLUMNS * ROWS; i++) {
            tile_put(&model, i % COLUMNS * TILE, i / COLUMNS * TILE, &f.tiles,
                     far_read8(f.map.cells + i));
        }
        drawlist_entry_t entries[IDS * GROUP];
        drawlist_t list = {entries, IDS * GROUP, 0};
        for (int id = 0; id < IDS; id++) {
            for (int i = 0; i < counts[id]; i++) {
                drawlist_add(&list, groups[id][i], depths[id]);
            }
        }
        drawlist_draw(&list, &model, NULL);
        uint8_t pictures[2][COLUMNS * ROWS * TILE * TILE];
        far_read(pictures[0], f.pixels.pixels, sizeof pictures[0]);
        far_read(pictures[1], afresh.pixels, sizeof pictures[1]);
        assert_memory_equal(pictures[0], pictures[1], sizeof pictures[0]);
    }
}

// Squares are noted as column and row, and sprites by their x.
static void note(surface_t *surface, const rect_t *area) {
    (void)surface;
    size_t used = strlen(drawn);
    if (area->width == TILE) {
        snprintf(drawn + used, sizeof drawn - used, "%d%d ", area->x / TILE, area->y / TILE);
    } else {
        snprintf(drawn + used, sizeof drawn - used, "x%d ", area->x);
    }
}

static void sprites_follow_their_last_square_and_idle_ones_cost_nothing(void **state) {
    (void)state;
    static fixture_t f;
    open_stage(&f);
    for (int step = 0; step < 3; step++) {
        int moved = step == 2;
        stage_set(&f.stage, 0, 0, (placed_t){f.sprites, 0 + moved, 4, 0});
        stage_set(&f.stage, 1, 0, (placed_t){f.sprites, 8 + moved, 0, 0});
        stage_set(&f.stage, 2, 0, (placed_t){f.sprites, 16, 0, 0});
        stage_update(&f.stage);
        f.surface.on_draw = note;
        assert_string_equal(drawn, moved ? "40 50 41 51 x9 02 12 03 13 x1 " : "");
    }
}

static void running_out_of_parts_is_reported(void **state) {
    (void)state;
    static fixture_t f;
    open_stage(&f);
    const placed_t placed = {f.sprites, 0, 0, 0};
    for (int id = 0; id <= COUNT_OF(f.parts); id++) {
        assert_int_equal(stage_set(&f.stage, id, 0, placed), id < COUNT_OF(f.parts));
    }
    assert_true(stage_set_group(&f.stage, 3, 0, NULL, 0));
    assert_false(stage_set(&f.stage, STAGE_MAX_IDS, 0, placed));
    assert_true(stage_set(&f.stage, 40, 0, placed));
}

static void roads_bend_meet_and_cross_water(void **state) {
    (void)state;
    enum { ROAD = 1, WATER = 2, GRASS = 5, BRIDGE = 48 };
    static const uint8_t bridges[16] = {[JOIN_NORTH | JOIN_SOUTH] = 1};
    static const autotile_rule_t rules[] = {{ROAD | WATER, ROAD, BRIDGE, bridges},
                                            {ROAD, ROAD, 16, NULL},
                                            {WATER, WATER, 32, NULL},
                                            {0, 0, GRASS, NULL}};
    const map_t terrain = {bitmap_from(".2... 1311. .211. .2...").pixels, 5, 4};
    map_t tiles;
    assert_true(autotile_build(&tiles, &terrain, rules, COUNT_OF(rules)));
    assert_int_equal(map_get(&tiles, 0, 0), GRASS);
    assert_int_equal(map_get(&tiles, 0, 1), 16 + JOIN_EAST + JOIN_WEST);
    assert_int_equal(map_get(&tiles, 1, 1), BRIDGE);
    assert_int_equal(map_get(&tiles, 2, 1), 16 + JOIN_EAST + JOIN_SOUTH + JOIN_WEST);
    assert_int_equal(map_get(&tiles, 3, 2), 16 + JOIN_NORTH + JOIN_WEST);
    assert_int_equal(map_get(&tiles, 1, 0), 32 + JOIN_NORTH + JOIN_SOUTH);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOSTED_TEST(any_changes_give_the_picture_drawn_afresh),
        HOSTED_TEST(sprites_follow_their_last_square_and_idle_ones_cost_nothing),
        HOSTED_TEST(running_out_of_parts_is_reported),
        HOSTED_TEST(roads_bend_meet_and_cross_water),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
