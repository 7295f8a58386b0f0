# The workloads at full length for the benchmark, and shortened to compare with --reference.
set(files)
foreach(name empty sprites plasma planar flip copper)
  set(out "${CMAKE_CURRENT_BINARY_DIR}")
  dotclock_nasm(workloads/${name}.asm "${out}/${name}.com")
  dotclock_nasm(workloads/${name}.asm "${out}/short/${name}.com" -DPASSES=2 -DFRAMES=24)
  list(APPEND files "${out}/${name}.com" "${out}/short/${name}.com")
endforeach()
add_custom_target(workloads ALL DEPENDS ${files})

pkg_check_modules(LIBXXHASH REQUIRED IMPORTED_TARGET libxxhash)
add_executable(measure measure.c)
add_executable(hash_alone hash_alone.c)
target_link_libraries(hash_alone PRIVATE PkgConfig::LIBXXHASH)

add_test(NAME shortcuts_workloads COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/shortcuts.sh"
         $<TARGET_FILE:dotclock> workloads)
if(NOT DOTCLOCK_SANITIZE) # these are long, and the test above runs the same code
  add_test(NAME shortcuts_demos COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/shortcuts.sh"
           $<TARGET_FILE:dotclock> demos)
  add_test(NAME workload_checksums COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/checksums.sh"
           $<TARGET_FILE:dotclock> "${CMAKE_CURRENT_SOURCE_DIR}/workloads/checksums.txt")
endif()
