// Path finding, against a plain relaxation of every cell.
#include "hosted.h"
#include "search.h"

#include <engine/draw.h>
#include <engine/random.h>

enum { WIDTH = 24, HEIGHT = 15, CELL_WIDTH = 4, CELL_HEIGHT = 3, UNREACHED = 9999 };

static mask_t mask;
static const walkmap_t map = {&mask, CELL_WIDTH, CELL_HEIGHT};

static bool is_open(int column, int row) {
    return walkmap_allows(&map, column * CELL_WIDTH, row * CELL_HEIGHT);
}

static int cheapest(point_t start, point_t goal) {
    int cost[HEIGHT][WIDTH];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        cost[i / WIDTH][i % WIDTH] = i == start.y * WIDTH + start.x ? 0 : UNREACHED;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < WIDTH * HEIGHT * 9; i++) {
            point_t from = {i / 9 % WIDTH, i / 9 / WIDTH};
            point_t to = {from.x + i % 3 - 1, from.y + i / 3 % 3 - 1};
            int through = cost[from.y][from.x] + (to.x != from.x && to.y != from.y ? 3 : 2);
            if (through < UNREACHED && is_open(to.x, to.y) && through < cost[to.y][to.x] &&
                is_open(to.x, from.y) && is_open(from.x, to.y)) {
                cost[to.y][to.x] = through;
                changed = true;
            }
        }
    }
    return cost[goal.y][goal.x];
}

static int cost_of_search(point_t start, point_t goal, path_method_t method) {
    search_t search;
    assert_true(search_run(&search, &mask, start, goal, method));
    int cost = search.end.x == goal.x && search.end.y == goal.y ? 0 : UNREACHED;
    for (point_t at = goal; cost < UNREACHED && (at.x != start.x || at.y != start.y);) {
        int direction = search_arrival(&search, at);
        cost += 2 + direction % 2;
        at = (point_t){at.x - search_steps[direction].x, at.y - search_steps[direction].y};
    }
    far_free(search.cells);
    return cost;
}

// Returns where the walk ends, having never left open ground.
static point_t walk(path_t *path, point_t from) {
    fixed_t x = from.x * FIXED_ONE + FIXED_ONE / 2;
    fixed_t y = from.y * FIXED_ONE + FIXED_ONE / 2;
    while (path_follow(path, &x, &y, FIXED(0.7))) {
        assert_true(walkmap_allows(&map, fixed_to_int(x), fixed_to_int(y)));
    }
    return (point_t){fixed_to_int(x), fixed_to_int(y)};
}

static point_t random_pixel_in(point_t cell) {
    return (point_t){cell.x * CELL_WIDTH + random_below(CELL_WIDTH),
                     cell.y * CELL_HEIGHT + random_below(CELL_HEIGHT)};
}

static void paths_are_walkable_and_a_star_is_shortest(void **state) {
    (void)state;
    assert_true(bitmap_create(&mask, WIDTH, HEIGHT));
    int longer_when_greedy = 0;
    int cut_off = 0;
    for (int round = 0; round < 140; round++) {
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            far_write8(mask.pixels + i, random_below(100) >= round % 35);
        }
        point_t start = {random_below(WIDTH), random_below(HEIGHT)};
        point_t goal = {random_below(WIDTH), random_below(HEIGHT)};
        far_write8(mask.pixels + start.y * WIDTH + start.x, 1);
        int best = cheapest(start, goal);
        assert_int_equal(cost_of_search(start, goal, PATH_A_STAR), best);
        longer_when_greedy += cost_of_search(start, goal, PATH_GREEDY) > best;
        cut_off += best == UNREACHED;

        for (path_method_t method = PATH_A_STAR; method <= PATH_GREEDY; method++) {
            point_t from = random_pixel_in(start);
            point_t to = random_pixel_in(goal);
            path_t path;
            assert_int_equal(path_find(&path, &map, from, to, method),
                             best < UNREACHED ? PATH_FOUND : PATH_PARTIAL);
            point_t end = walk(&path, from);
            assert_int_equal(end.x == to.x && end.y == to.y, best < UNREACHED);
        }
    }
    assert_true(longer_when_greedy > 0 && cut_off > 0);
}

static void open_ground_is_one_leg_and_blocked_goals_are_approached(void **state) {
    (void)state;
    mask = bitmap_from("111111.1 111111.1 111111.1");
    path_t path;
    assert_int_equal(path_find(&path, &map, (point_t){0, 0}, (point_t){22, 7}, PATH_A_STAR),
                     PATH_FOUND);
    assert_int_equal(path.count, 1);
    assert_int_equal(path_find(&path, &map, (point_t){0, 0}, (point_t){500, 4}, PATH_A_STAR),
                     PATH_PARTIAL);
    assert_memory_equal(&path.points[path.count - 1], (&(point_t){22, 4}), sizeof(point_t));
    assert_int_equal(path_find(&path, &map, (point_t){-1, 0}, (point_t){0, 0}, PATH_A_STAR),
                     PATH_NO_START);
    far_alloc(far_largest());
    assert_int_equal(path_find(&path, &map, (point_t){0, 0}, (point_t){5, 0}, PATH_A_STAR),
                     PATH_NO_MEMORY);
    assert_int_equal(path.count, 0);
}

static void a_way_of_many_turns_is_given_in_parts(void **state) {
    (void)state;
    assert_true(bitmap_create(&mask, 159, 20));
    surface_t ground = surface_of_bitmap(&mask);
    draw_clear(&ground, 1);
    for (int x = 1; x < 159; x += 2) {
        draw_fill(&ground, (rect_t){x, x / 2 % 2, 1, 19}, 0);
    }
    point_t at = {0, 0};
    const point_t goal = {158 * CELL_WIDTH, 30};
    int parts = 0;
    for (path_result_t result = PATH_PARTIAL; result == PATH_PARTIAL && parts < 10; parts++) {
        path_t path;
        result = path_find(&path, &map, at, goal, PATH_A_STAR);
        at = walk(&path, at);
    }
    assert_in_range(parts, 2, 9);
    assert_memory_equal(&at, &goal, sizeof at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOSTED_TEST(paths_are_walkable_and_a_star_is_shortest),
        HOSTED_TEST(open_ground_is_one_leg_and_blocked_goals_are_approached),
        HOSTED_TEST(a_way_of_many_turns_is_given_in_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
