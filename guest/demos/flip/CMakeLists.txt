dotclock_add_demo(flip SOURCES main.c ASSETS assets.pack)
