# Builds the game with the dotclock SDK, and has CTest play its scripts.
cmake_minimum_required(VERSION 3.20)
project(game NONE)

# dotclock is looked for where it was when it made this folder, and then on the PATH.
# -DDOTCLOCK_PROGRAM=FILE names another.
include("${CMAKE_CURRENT_SOURCE_DIR}/local.cmake" OPTIONAL)
find_program(DOTCLOCK_PROGRAM dotclock HINTS "${DOTCLOCK_HINT}" REQUIRED)
execute_process(COMMAND "${DOTCLOCK_PROGRAM}" new --print-sdk OUTPUT_VARIABLE sdk
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
include("${sdk}/DotclockGame.cmake")

dotclock_add_game(game SOURCES main.c ASSETS art/game.pack)

enable_testing()
add_test(NAME play COMMAND "${DOTCLOCK_PROGRAM}" test "${CMAKE_CURRENT_SOURCE_DIR}/tests"
                          --program "${CMAKE_CURRENT_BINARY_DIR}/game.exe" --strict)
