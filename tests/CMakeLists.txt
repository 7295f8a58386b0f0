# Each folder here that has a CMakeLists.txt is a group of tests.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB groups CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*/CMakeLists.txt")
foreach(group IN LISTS groups)
  get_filename_component(group "${group}" DIRECTORY)
  add_subdirectory("${group}")
endforeach()
