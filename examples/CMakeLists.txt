# Two programs that use libdotclock. Build them against an installed copy:
#   cmake -S examples -B build-examples -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build-examples
cmake_minimum_required(VERSION 3.20)
project(dotclock_examples C)

if(NOT TARGET dotclock::dotclock)
  find_package(dotclock REQUIRED)
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_program(NASM nasm REQUIRED)
enable_testing()

add_custom_command(
  OUTPUT bars.com
  COMMAND "${NASM}" -f bin -o bars.com "${CMAKE_CURRENT_SOURCE_DIR}/bars.asm"
  DEPENDS bars.asm
  VERBATIM)
add_executable(frame_test frame_test.c bars.com)
target_link_libraries(frame_test PRIVATE dotclock::dotclock PkgConfig::CMOCKA)
add_test(NAME example_frame_test COMMAND frame_test)

add_executable(vga_alone vga_alone.c)
target_link_libraries(vga_alone PRIVATE dotclock::dotclock)
add_test(NAME example_vga_alone COMMAND vga_alone sunset.ppm)
