# The coprocessor.
find_package(Threads REQUIRED)

dotclock_unit_test(x87_host host.c)

dotclock_test_guests(x87_guests trap.asm)
dotclock_unit_test(x87_machine machine.c)
target_link_libraries(test_x87_machine PRIVATE Threads::Threads)
add_dependencies(test_x87_machine x87_guests)
