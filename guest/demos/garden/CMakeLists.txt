dotclock_add_demo(garden SOURCES main.c ASSETS assets.pack)
