# `dotclock pack`: its decoders, its manifests, and its command line.
foreach(name IN ITEMS images manifest)
  dotclock_unit_test(pack_${name} ${name}.c)
  target_link_libraries(test_pack_${name} PRIVATE dotclock_host)
  target_compile_definitions(test_pack_${name} PRIVATE
    "PICTURES=\"${CMAKE_CURRENT_SOURCE_DIR}/pictures\"")
endforeach()

add_test(NAME pack_command
  COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/command.sh" $<TARGET_FILE:dotclock>
          "${CMAKE_CURRENT_SOURCE_DIR}/pictures" "${NASM}"
          "${PROJECT_SOURCE_DIR}/guest/engine/include/")
