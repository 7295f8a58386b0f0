// Arithmetic, formatting, the far heap and the fixed time step.
#include "hosted.h"

#include <engine/format.h>
#include <engine/random.h>
#include <engine/ticker.h>

#include <math.h>
#include <stdio.h>

static void sine_is_within_two_units(void **state) {
    (void)state;
    for (int angle = -ANGLE_TURN; angle <= 2 * ANGLE_TURN; angle++) {
        double radians = angle * 2 * M_PI / ANGLE_TURN;
        assert_true(fabs(fixed_sin(angle) - sin(radians) * FIXED_ONE) <= 2);
        assert_true(fabs(fixed_cos(angle) - cos(radians) * FIXED_ONE) <= 2);
    }
    assert_int_equal(fixed_sin(0), 0);
    assert_int_equal(fixed_cos(0), FIXED_ONE);
}

static void arithmetic_rounds_as_documented(void **state) {
    (void)state;
    assert_int_equal(fixed_mul(FIXED(-1.5), FIXED(200)), FIXED(-300));
    assert_int_equal(fixed_div(FIXED(1), FIXED(-4)), FIXED(-0.25));
    assert_int_equal(fixed_div(FIXED(30000), 1), INT32_MAX);
    assert_int_equal(fixed_div(-1, 0), INT32_MIN);
    assert_int_equal(int_wrap(-1, 5), 4);
    assert_int_equal(int_floor_div(-16, 16), -1);
    assert_int_equal(int_floor_div(-17, 16), -2);
    for (int i = 0; i < 2000; i++) {
        uint32_t value = i < 100 ? UINT32_MAX - i : random_next() >> i % 32;
        assert_int_equal(int_sqrt(value), (uint32_t)sqrt(value));
    }
}

static void random_numbers_repeat_and_spread(void **state) {
    (void)state;
    uint32_t first = random_next();
    random_seed(1);
    assert_int_equal(random_next(), first);
    random_seed(0);
    assert_int_not_equal(random_next(), first);
    int counts[7] = {0};
    for (int i = 0; i < 70000; i++) {
        int value = random_between(-3, 3) + 3;
        assert_in_range(value, 0, 6);
        counts[value]++;
    }
    for (int i = 0; i < 7; i++) {
        assert_in_range(counts[i], 9600, 10400);
    }
}

static void format_agrees_with_snprintf(void **state) {
    (void)state;
    static const char *const patterns[] = {"%d", "%u", "<%5d>", "%-5d|", "%05d", "%x", "%08X%%"};
    static const int values[] = {0, 7, -7, 123456, INT32_MAX, INT32_MIN};
    char ours[32];
    char theirs[32];
    for (int i = 0; i < 7 * 6; i++) {
        snprintf(theirs, sizeof theirs, patterns[i / 6], values[i % 6]);
        assert_string_equal(format(ours, sizeof ours, patterns[i / 6], values[i % 6]), theirs);
    }
    assert_string_equal(format(ours, sizeof ours, "%c%3s%-3s.", 'a', "b", "c"), "a  bc  .");
    assert_string_equal(format(ours, 4, "%d", 123456), "123");
    assert_string_equal(format(ours, sizeof ours, "%ld %zu %i", -1L, (size_t)2, -3), "-1 2 -3");
}

static void heap_blocks_never_overlap_and_all_come_back(void **state) {
    (void)state;
    enum { SLOTS = 40 };
    far_t blocks[SLOTS] = {0};
    uint32_t sizes[SLOTS] = {0};
    uint32_t all = far_largest();
    int refusals = 0;
    for (int round = 0; round < 3000; round++) {
        int slot = random_below(SLOTS);
        far_free(blocks[slot]);
        sizes[slot] = random_below(50000);
        bool fits = sizes[slot] <= far_largest();
        blocks[slot] = far_alloc(sizes[slot]);
        assert_int_equal(blocks[slot] != 0, fits);
        assert_int_equal(blocks[slot] % 16, 0);
        refusals += !fits;
        for (int other = 0; fits && other < SLOTS; other++) {
            assert_true(other == slot || !blocks[other] ||
                        blocks[other] + sizes[other] < blocks[slot] ||
                        blocks[slot] + sizes[slot] < blocks[other]);
        }
    }
    assert_true(refusals > 0);
    for (int slot = 0; slot < SLOTS; slot++) {
        far_free(blocks[slot]);
    }
    assert_int_equal(far_largest(), all);
    assert_int_equal(far_alloc(UINT32_MAX), 0);
}

static void ticker_keeps_time_at_any_frame_rate(void **state) {
    (void)state;
    enum { STEP = 17024, STEPS = 5000 };
    for (uint32_t frame = 300; frame < 7 * STEP; frame = frame * 5 / 4) {
        ticker_t ticker;
        hosted_time = UINT32_MAX - 1000;
        ticker_start(&ticker, STEP);
        int steps = 0;
        for (uint32_t time = 0; time < STEPS * STEP; time += frame) {
            hosted_time += frame;
            steps += ticker_due(&ticker);
        }
        assert_in_range(steps, STEPS - STEPS / 200, STEPS + STEPS / 200);
    }
}

static void ticker_locks_to_a_retrace_that_drifts(void **state) {
    (void)state;
    ticker_t ticker;
    ticker_start(&ticker, 17024);
    uint32_t retrace = hosted_time;
    for (int frame = 0; frame < 100000; frame++) {
        retrace += 17030;
        hosted_time = retrace + random_below(2000);
        assert_int_equal(ticker_due(&ticker), 1);
    }
    hosted_time += 100 * 17024;
    assert_int_equal(ticker_due(&ticker), TICKER_MAX_STEPS);
    assert_int_equal(ticker_due(&ticker), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOSTED_TEST(sine_is_within_two_units),
        HOSTED_TEST(arithmetic_rounds_as_documented),
        HOSTED_TEST(random_numbers_repeat_and_spread),
        HOSTED_TEST(format_agrees_with_snprintf),
        HOSTED_TEST(heap_blocks_never_overlap_and_all_come_back),
        HOSTED_TEST(ticker_keeps_time_at_any_frame_rate),
        HOSTED_TEST(ticker_locks_to_a_retrace_that_drifts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
