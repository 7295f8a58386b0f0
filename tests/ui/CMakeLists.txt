if(DOTCLOCK_SDL)
  dotclock_shell_test(ui_window window.sh)
endif()
