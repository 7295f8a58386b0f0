// The battlefield of tanks: a map of terrain bits, shown through auto-tiling on a stage.
#ifndef FIELD_H
#define FIELD_H

#include <engine/engine.h>

// A square with both ROAD and WATER is a bridge.
enum { ROAD = 1, WATER = 2, BUSH = 4, WALL = 8, FLOWERS = 16, RUBBLE = 32 };
enum { SQUARE = 16 };
enum { DEPTH_TANK, DEPTH_SHELL, DEPTH_BLAST, DEPTH_OAK };
// The stage's ids. One id covers all the oaks, and one each side's shells.
enum { ID_OAKS, ID_BLASTS, ID_SHELLS, ID_TANKS = ID_SHELLS + 2 };

extern stage_t stage;

void field_open(surface_t *screen);
// The terrain under a pixel. Beyond the map lies BUSH.
unsigned field_at(int x, int y);
void field_break_wall(int x, int y);

#endif
