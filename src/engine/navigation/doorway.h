// An exit that is drawn as a strip along a wall stands for a door in that wall. A crowd could enter
// the strip from three sides, and would leave up to three times as fast as through the door.
#ifndef THRONG_ENGINE_NAVIGATION_DOORWAY_H
#define THRONG_ENGINE_NAVIGATION_DOORWAY_H

#include "engine/navigation/roadmap.h"

// m. An exit that reaches farther from its wall is an area, and no door.
#define DEEPEST_STRIP 1.05F

// `area` is where a centre is in the exit that was `drawn`. If that is such a strip, `area` becomes
// the part of it where a body stands at the wall, between the door's jambs.
void doorway_narrow(Outline *area, const Outline *drawn, const Roadmap *map, Pool *pool);

#endif
