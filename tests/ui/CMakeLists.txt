# The window and the launcher.
if(DOTCLOCK_SDL)
  dotclock_shell_test(ui_window window.sh)
  dotclock_unit_test(ui_drop drop.c)
  target_link_libraries(test_ui_drop PRIVATE dotclock_ui)
endif()
