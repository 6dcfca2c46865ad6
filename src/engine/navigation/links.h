// Links the roadmap's nodes wherever a taut straight walk joins two.
#ifndef THRONG_ENGINE_NAVIGATION_LINKS_H
#define THRONG_ENGINE_NAVIGATION_LINKS_H

#include "engine/navigation/roadmap.h"

// Sets the map's links, and `by_cell`, from its nodes and walls.
MUST_USE bool links_build(Roadmap *map, uint32_t threads, Progress progress, Pool *pool,
                          Error *error);

#endif
