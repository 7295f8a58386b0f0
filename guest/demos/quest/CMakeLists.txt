dotclock_add_demo(quest SOURCES main.c ASSETS assets.pack)
