dotclock_add_demo(parade SOURCES main.c ASSETS assets.pack)
