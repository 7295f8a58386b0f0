# Flat binaries from nasm sources: the ROMs and the test guests.
find_program(NASM nasm REQUIRED)

# dotclock_nasm(SOURCE OUTPUT [nasm options...]); includes are looked up beside SOURCE.
function(dotclock_nasm source output)
  get_filename_component(source "${source}" ABSOLUTE)
  get_filename_component(source_dir "${source}" DIRECTORY)
  get_filename_component(output_dir "${output}" DIRECTORY)
  file(MAKE_DIRECTORY "${output_dir}")
  # nasm 2.16 leaves included files out of -MD, and -M fails on sources that use labels in macros.
  file(GLOB_RECURSE includes "${source_dir}/*.inc" "${source_dir}/*.txt")
  list(FILTER includes EXCLUDE REGEX "CMakeLists")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${NASM}" -f bin -Werror -I "${source_dir}/" ${ARGN} -o "${output}" "${source}"
    DEPENDS "${source}" ${includes}
    VERBATIM)
endfunction()
