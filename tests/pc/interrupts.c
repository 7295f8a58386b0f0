/* The two 8259s. */
#include "guest.h"
#include "pc/pic.h"

enum { MASTER = 0x20, SLAVE = 0xA0, END = 0x20, AT_MODE = 0x01 };

static dc_pics pics;

static void initialise(uint16_t port, uint8_t icw1, uint8_t icw4) {
    dc_pics_write(&pics, port, icw1);
    dc_pics_write(&pics, port + 1, port == MASTER ? 0x08 : 0x70);
    dc_pics_write(&pics, port + 1, port == MASTER ? 4 : 2);
    dc_pics_write(&pics, port + 1, icw4);
}

static int set_up(void **state) {
    (void)state;
    dc_pics_reset(&pics);
    initialise(MASTER, 0x11, AT_MODE);
    initialise(SLAVE, 0x11, AT_MODE);
    return 0;
}

static void request(unsigned irq) {
    dc_pics_set_line(&pics, irq, false);
    dc_pics_set_line(&pics, irq, true);
}

/* The vector that the CPU would get, or 0. */
static unsigned accept(void) {
    return dc_pics_pending(&pics) ? dc_pics_acknowledge(&pics) : 0;
}

static void higher_priorities_nest(void **state) {
    (void)state;
    request(4);
    assert_int_equal(accept(), 0x0C);
    request(5);
    assert_int_equal(accept(), 0);
    request(1);
    assert_int_equal(accept(), 0x09);
    assert_int_equal(dc_pics_read(&pics, MASTER), 0x20);
    dc_pics_write(&pics, MASTER, 0x0B);
    assert_int_equal(dc_pics_read(&pics, MASTER), 0x12);
    dc_pics_write(&pics, MASTER, END);
    assert_int_equal(dc_pics_read(&pics, MASTER), 0x10);
    dc_pics_write(&pics, MASTER, 0x64);
    assert_int_equal(accept(), 0x0D);
}

static void a_masked_request_waits_while_its_line_is_high(void **state) {
    (void)state;
    dc_pics_write(&pics, MASTER + 1, 0x18);
    request(3);
    request(4);
    assert_int_equal(accept(), 0);
    dc_pics_set_line(&pics, 3, false);
    dc_pics_write(&pics, MASTER + 1, 0);
    assert_int_equal(accept(), 0x0C);
    dc_pics_write(&pics, MASTER, END);
    assert_int_equal(accept(), 0);
    assert_int_equal(dc_pics_acknowledge(&pics), 0x0F);
}

static void the_slave_ranks_as_irq_2(void **state) {
    (void)state;
    request(3);
    request(12);
    assert_int_equal(accept(), 0x74);
    request(2);
    assert_int_equal(accept(), 0);
    dc_pics_write(&pics, MASTER, END);
    assert_int_equal(accept(), 0x71);
    dc_pics_write(&pics, MASTER, END);
    assert_int_equal(accept(), 0x0B);
}

static void fully_nested_lets_the_slave_interrupt_itself(void **state) {
    (void)state;
    initialise(MASTER, 0x11, AT_MODE | 0x10);
    request(12);
    assert_int_equal(accept(), 0x74);
    request(8);
    assert_int_equal(accept(), 0x70);
}

static void priorities_rotate(void **state) {
    (void)state;
    dc_pics_write(&pics, MASTER, 0xC4);
    request(0);
    request(6);
    assert_int_equal(accept(), 0x0E);
    dc_pics_write(&pics, MASTER, 0xA0);
    request(6);
    assert_int_equal(accept(), 0x08);
}

static void automatic_end_and_level_mode(void **state) {
    (void)state;
    initialise(MASTER, 0x19, AT_MODE | 0x02);
    request(5);
    assert_int_equal(accept(), 0x0D);
    assert_int_equal(accept(), 0x0D);
    dc_pics_set_line(&pics, 5, false);
    assert_int_equal(accept(), 0);
}

static void special_mask_and_poll(void **state) {
    (void)state;
    request(0);
    request(7);
    assert_int_equal(accept(), 0x08);
    dc_pics_write(&pics, MASTER + 1, 0x01);
    assert_false(dc_pics_pending(&pics));
    dc_pics_write(&pics, MASTER, 0x68);
    dc_pics_write(&pics, MASTER, 0x0C);
    assert_int_equal(dc_pics_read(&pics, MASTER), 0x87);
    dc_pics_write(&pics, MASTER, 0x0C);
    assert_int_equal(dc_pics_read(&pics, MASTER), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(higher_priorities_nest, set_up),
        cmocka_unit_test_setup(a_masked_request_waits_while_its_line_is_high, set_up),
        cmocka_unit_test_setup(the_slave_ranks_as_irq_2, set_up),
        cmocka_unit_test_setup(fully_nested_lets_the_slave_interrupt_itself, set_up),
        cmocka_unit_test_setup(priorities_rotate, set_up),
        cmocka_unit_test_setup(automatic_end_and_level_mode, set_up),
        cmocka_unit_test_setup(special_mask_and_poll, set_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
