/* Two machines in two threads give what each gives alone. */
#include <pthread.h>

#include "guest.h"

typedef struct job {
    const char *arguments;
    uint64_t digest; /* of every frame, and of the clocks */
} job;

static void *run(void *context) {
    job *j = context;
    const dc_config config = dc_default_config();
    dc_machine *m = dc_create(&config, NULL);
    if (m != NULL &&
        dc_load(m, &(dc_program){.path = "busy.com", .arguments = j->arguments}, NULL)) {
        for (uint64_t frame = 1; frame <= 30; frame++) {
            dc_run(m, (dc_limits){.frames = frame});
            j->digest = j->digest * 31 + dc_frame_hash(m) + dc_count(m).clocks;
        }
    }
    dc_destroy(m);
    return NULL;
}

static void machines_do_not_disturb_each_other(void **state) {
    job alone[2] = {{"a", 0}, {"Z", 0}};
    (void)state;
    run(&alone[0]);
    run(&alone[1]);
    assert_int_not_equal(alone[0].digest, alone[1].digest);
    for (int round = 0; round < 4; round++) {
        job together[2] = {{"a", 0}, {"Z", 0}};
        pthread_t threads[2];
        for (int i = 0; i < 2; i++) {
            assert_int_equal(pthread_create(&threads[i], NULL, run, &together[i]), 0);
        }
        for (int i = 0; i < 2; i++) {
            pthread_join(threads[i], NULL);
            assert_int_equal(together[i].digest, alone[i].digest);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(machines_do_not_disturb_each_other)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
