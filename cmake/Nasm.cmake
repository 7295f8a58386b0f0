# Flat binaries from nasm sources: the ROMs and the test guests.
find_program(NASM nasm REQUIRED)

# dotclock_nasm(SOURCE OUTPUT [nasm options...]); includes are looked up beside SOURCE.
function(dotclock_nasm source output)
  get_filename_component(source "${source}" ABSOLUTE)
  get_filename_component(source_dir "${source}" DIRECTORY)
  get_filename_component(output_dir "${output}" DIRECTORY)
  file(MAKE_DIRECTORY "${output_dir}")
  # nasm 2.16 leaves included files out of -MD, so they are listed by a pass of their own.
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${NASM}" -f bin -I "${source_dir}/" ${ARGN} -M -MF "${output}.d" -MQ "${output}"
            "${source}"
    COMMAND "${NASM}" -f bin -Werror -I "${source_dir}/" ${ARGN} -o "${output}" "${source}"
    DEPENDS "${source}"
    DEPFILE "${output}.d"
    VERBATIM)
endfunction()
