add_test(NAME kit_new COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/new.sh" $<TARGET_FILE:dotclock>)
add_test(NAME kit_installed
  COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/installed.sh" "${CMAKE_COMMAND}" "${CMAKE_CTEST_COMMAND}"
          "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}")
add_test(NAME kit_floppy_in_qemu
  COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/qemu.sh"
          "${PROJECT_BINARY_DIR}/tests/engine/guests/services.img")
set_tests_properties(kit_floppy_in_qemu PROPERTIES SKIP_RETURN_CODE 77)
