# The fuzz targets. With DOTCLOCK_FUZZ they are libFuzzer programs, which fuzz.sh runs; otherwise
# each is a short seeded test. NAME.seeds lists the files that a target starts from.
set(made "${CMAKE_CURRENT_BINARY_DIR}/seeds")
set(made_seeds)
foreach(seed worker.com calls.bin boot.img small.exe)
  get_filename_component(name ${seed} NAME_WE)
  dotclock_nasm(seeds/${name}.asm "${made}/${seed}")
  list(APPEND made_seeds "${made}/${seed}")
endforeach()
add_custom_command(
  OUTPUT nasm.map
  COMMAND "${NASM}" -f bin --before "[map all nasm.map]" -o nasm.com
          "${CMAKE_CURRENT_SOURCE_DIR}/seeds/worker.asm"
  DEPENDS seeds/worker.asm
  VERBATIM)
add_custom_target(fuzz_seeds ALL DEPENDS ${made_seeds} nasm.map)

add_library(fuzz_support OBJECT fuzz.c)
target_link_libraries(fuzz_support PUBLIC dotclock_host)
if(DOTCLOCK_FUZZ)
  target_link_options(fuzz_support INTERFACE -fsanitize=fuzzer)
else()
  target_sources(fuzz_support PRIVATE driver.c)
  target_link_libraries(fuzz_support PUBLIC test_support)
endif()

# fuzz_target(NAME ROUNDS SEED...); a seed may be a pattern.
function(fuzz_target name rounds)
  set(seeds)
  foreach(seed IN LISTS ARGN)
    if(seed MATCHES "\\*")
      file(GLOB_RECURSE seed "${seed}")
    endif()
    list(APPEND seeds ${seed})
  endforeach()
  add_executable(fuzz_${name} ${name}.c)
  target_link_libraries(fuzz_${name} PRIVATE fuzz_support)
  add_dependencies(fuzz_${name} fuzz_seeds)
  if(DOTCLOCK_FUZZ)
    string(REPLACE ";" "," listed "${seeds}")
    file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/${name}.seeds" "${listed}")
  else()
    add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${rounds} ${seeds})
  endif()
endfunction()

set(here "${CMAKE_CURRENT_SOURCE_DIR}/seeds")
fuzz_target(program 40 "${made}/worker.com" "${made}/small.exe")
fuzz_target(floppy 30 "${made}/boot.img")
fuzz_target(services 60 "${made}/calls.bin")
fuzz_target(state 15 "${made}/calls.bin" "${made}/small.exe")
fuzz_target(script 500 "${PROJECT_SOURCE_DIR}/tests/*.dct" "${PROJECT_SOURCE_DIR}/guest/*.dct")
fuzz_target(manifest 200 "${here}/all.pack")
fuzz_target(picture 500 "${here}/tiny.ppm" "${PROJECT_SOURCE_DIR}/tests/pack/pictures/*")
fuzz_target(symbols 200 "${here}/*.map" "${CMAKE_CURRENT_BINARY_DIR}/nasm.map"
            "${PROJECT_BINARY_DIR}/demos/road.elf")
fuzz_target(gdb 15 "${here}/requests.gdb")
add_dependencies(fuzz_symbols demo-road)
