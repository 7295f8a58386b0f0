# Language level, warnings and sanitizers for everything that runs on the host.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_C_FLAGS_RELEASE "-O2")
add_compile_definitions(_XOPEN_SOURCE=700 _DEFAULT_SOURCE)

if(DOTCLOCK_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

if(DOTCLOCK_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()

# The strict compile, for the source. Tests are built with the compiler's defaults.
function(dotclock_strict target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wundef
    -Wwrite-strings -Wcast-qual -Wformat=2 -Wno-format-nonliteral -Wpointer-arith
    $<$<BOOL:${DOTCLOCK_WERROR}>:-Werror>)
endfunction()
