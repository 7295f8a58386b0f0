# The dotclock program. Loading SDL2 takes longer than a whole short test, so there are two
# executables: dotclock does all that needs no display, and hands the rest to dotclock-window.
find_package(PNG REQUIRED)
find_package(GIF REQUIRED)
find_package(Threads REQUIRED)
find_library(ZYDIS_LIBRARY Zydis REQUIRED)
find_library(ZYCORE_LIBRARY Zycore REQUIRED)
pkg_check_modules(LIBDW REQUIRED IMPORTED_TARGET libdw libelf)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "*.c")
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
set(sdl_sources ${sources})
list(FILTER sources EXCLUDE REGEX "^(window|debugger)/")
list(FILTER sdl_sources INCLUDE REGEX "^(window|debugger)/")

# The ways from an installed executable to its files, which are relative so that a prefix can move.
set(window_dir "${CMAKE_INSTALL_LIBEXECDIR}/dotclock")
set(window_full_dir "${CMAKE_INSTALL_FULL_LIBEXECDIR}/dotclock")
file(RELATIVE_PATH bin_to_window "${CMAKE_INSTALL_FULL_BINDIR}" "${window_full_dir}")
file(RELATIVE_PATH bin_to_data "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/dotclock")
file(RELATIVE_PATH window_to_bin "${window_full_dir}" "${CMAKE_INSTALL_FULL_BINDIR}")
set_source_files_properties(util/install.c PROPERTIES COMPILE_DEFINITIONS
  "BIN_TO_WINDOW=\"${bin_to_window}\";BIN_TO_DATA=\"${bin_to_data}\";WINDOW_TO_BIN=\"${window_to_bin}\"")

add_library(dotclock_host STATIC ${sources})
dotclock_strict(dotclock_host)
target_include_directories(dotclock_host PUBLIC . PRIVATE ${XXHASH_INCLUDE_DIRS})
target_link_libraries(dotclock_host PUBLIC
  dotclock_core PNG::PNG GIF::GIF "${ZYDIS_LIBRARY}" "${ZYCORE_LIBRARY}"
  PkgConfig::LIBDW Threads::Threads m)

if(DOTCLOCK_SDL AND sdl_sources)
  pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)
  add_library(dotclock_ui STATIC ${sdl_sources})
  dotclock_strict(dotclock_ui)
  target_link_libraries(dotclock_ui PUBLIC dotclock_host PkgConfig::SDL2)
endif()

add_executable(dotclock cli/main.c)
dotclock_strict(dotclock)
target_link_libraries(dotclock PRIVATE dotclock_host)
set_target_properties(dotclock PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
install(TARGETS dotclock)
