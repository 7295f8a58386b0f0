dotclock_add_demo(copper SOURCES main.c ASSETS assets.pack)
