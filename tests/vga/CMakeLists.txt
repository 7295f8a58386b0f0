add_library(vga_rig STATIC rig.c)
target_link_libraries(vga_rig PUBLIC test_support)

foreach(name timing memory display inspect shortcuts)
  dotclock_unit_test(vga_${name} ${name}.c)
  target_link_libraries(test_vga_${name} PRIVATE vga_rig)
endforeach()
