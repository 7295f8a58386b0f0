# DOS, the loaders and drive C:, as one program whose argument picks tests by name.
file(GLOB guests CONFIGURE_DEPENDS "guests/*.asm")
dotclock_test_guests(dos_guests ${guests})

dotclock_unit_test(dos main.c rig.c boot.c console.c keeping.c limits.c loading.c random.c
                   sandbox.c services.c snapshots.c)
add_dependencies(test_dos dos_guests)
