dotclock_add_demo(parallax SOURCES main.c ASSETS assets.pack)
