# The mouse driver.
dotclock_test_guests(mouse_guests puppet.asm)
dotclock_unit_test(mouse mouse.c)
add_dependencies(test_mouse mouse_guests)
