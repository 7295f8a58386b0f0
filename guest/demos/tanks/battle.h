// The rules of tanks: two sides drive from square to square and shoot.
#ifndef BATTLE_H
#define BATTLE_H

#include <stdbool.h>

enum { BLUE, RED, SIDES };
typedef enum { NORTH, EAST, SOUTH, WEST, HEADINGS, STOP = HEADINGS } heading_t;

typedef struct {
    heading_t heading;
    bool fire;
} orders_t;

extern int scores[SIDES];

// `player` gives the first blue tank's orders; with NULL it drives itself.
void battle_tick(const orders_t *player);
// Tells the stage where everything is now.
void battle_show(void);

#endif
