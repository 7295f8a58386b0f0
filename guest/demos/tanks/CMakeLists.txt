dotclock_add_demo(tanks SOURCES main.c field.c battle.c ASSETS assets.pack)
