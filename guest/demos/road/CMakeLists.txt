dotclock_add_demo(road SOURCES main.c ASSETS assets.pack)
