# Each folder here is a demo. Its about.txt is the line that `dotclock demos` and the launcher show.
file(GLOB lists CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*/CMakeLists.txt")
foreach(list IN LISTS lists)
  get_filename_component(folder "${list}" DIRECTORY)
  get_filename_component(name "${folder}" NAME)
  add_subdirectory("${folder}")
  configure_file("${folder}/about.txt" "${PROJECT_BINARY_DIR}/demos/${name}.txt" COPYONLY)
endforeach()
