# The motherboard's devices.
dotclock_unit_test(pc_timer timer.c)
dotclock_unit_test(pc_interrupts interrupts.c)
dotclock_unit_test(pc_board board.c)
dotclock_unit_test(pc_pitfalls pitfalls.c)
dotclock_test_guests(pc_guests timer_reads.asm key_poll.asm)
add_dependencies(test_pc_pitfalls pc_guests)
