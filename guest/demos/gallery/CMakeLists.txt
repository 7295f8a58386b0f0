dotclock_add_demo(gallery SOURCES main.c ASSETS assets.pack)
