dotclock_add_demo(dogfight SOURCES main.c battle.c panel.c ASSETS assets.pack)
