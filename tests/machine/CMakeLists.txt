file(GLOB guests CONFIGURE_DEPENDS "*.asm")
dotclock_test_guests(machine_guests ${guests})

dotclock_unit_test(machine_behaviour behaviour.c)
dotclock_unit_test(machine_events events.c)
dotclock_unit_test(machine_random_programs random_programs.c generator.c compare.c)
dotclock_unit_test(machine_states states.c generator.c compare.c)
target_compile_definitions(test_machine_states PRIVATE
  "VERSION_1_STATE=\"${CMAKE_CURRENT_SOURCE_DIR}/version-1.state\"")
foreach(test behaviour events random_programs states)
  add_dependencies(test_machine_${test} machine_guests)
endforeach()
