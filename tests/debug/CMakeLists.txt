dotclock_test_guests(debug_guests asleep.asm diary.asm stripes.asm)
set(counter "${CMAKE_CURRENT_BINARY_DIR}/counter")
dotclock_add_game(counter TARGET debug-counter NO_FLOPPY SOURCES counter.c OPTIONS -O0)

add_library(debug_rig STATIC rig.c)
target_link_libraries(debug_rig PUBLIC dotclock_host)

foreach(name parsers history)
  dotclock_unit_test(debug_${name} test_${name}.c)
  target_link_libraries(test_debug_${name} PRIVATE debug_rig)
endforeach()
target_compile_definitions(test_debug_parsers PRIVATE COUNTER_ELF="${counter}.elf")

dotclock_shell_test(debug_console console.sh)
dotclock_shell_test(debug_who who.sh)
dotclock_shell_test(debug_gdb gdb.sh)
set_property(TEST debug_gdb APPEND PROPERTY ENVIRONMENT "COUNTER=${counter}")
set_tests_properties(debug_gdb PROPERTIES SKIP_RETURN_CODE 77)

if(DOTCLOCK_SDL)
  dotclock_shell_test(debug_window window.sh)
  add_executable(bench_debugger bench.c)
  target_link_libraries(bench_debugger PRIVATE debug_rig dotclock_ui)
endif()
