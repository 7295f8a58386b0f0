/* `dotclock pack`: turns a manifest of pictures and maps into linked data and a C header. */
#ifndef PACK_PACK_H
#define PACK_PACK_H

/* argv[0] is the subcommand's name. Returns the exit status. */
int pack_main(int argc, char **argv);

#endif
