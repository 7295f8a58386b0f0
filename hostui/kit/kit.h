/* `dotclock new`: makes a small working game from the SDK's template. */
#ifndef KIT_KIT_H
#define KIT_KIT_H

/* argv[0] is the subcommand's name. Returns the exit status. */
int kit_new_main(int argc, char **argv);

#endif
