// Ways that weigh the climb. On flat ground they are the shortest paths of search.h. On a terrain,
// the search's `length` is a time, in metres of level walking, and its nodes may be the lattice's.
#ifndef THRONG_ENGINE_NAVIGATION_SLOPE_SEARCH_H
#define THRONG_ENGINE_NAVIGATION_SLOPE_SEARCH_H

#include "engine/navigation/slope_graph.h"

// Each times the path that was just found, and replaces it if another is clearly quicker.
void slope_improve_to_point(PathSearch *search, Vec2 from, Vec2 to);
void slope_improve_to_exit(PathSearch *search, const ExitField *field, Vec2 from);

MUST_USE static inline bool way_to_point(PathSearch *search, Vec2 from, Vec2 to)
{
    if (!search_to_point(search, from, to))
        return false;
    if (search->map->slopes != NULL)
        slope_improve_to_point(search, from, to);
    return true;
}

MUST_USE static inline bool way_to_exit(PathSearch *search, const ExitField *field, Vec2 from)
{
    if (!search_to_exit(search, field, from))
        return false;
    if (search->map->slopes != NULL)
        slope_improve_to_exit(search, field, from);
    return true;
}

// No way between two points that are this far apart has a lower `length`.
static inline float way_least_length(const Roadmap *map, float distance)
{
    return map->slopes != NULL ? LEAST_SLOPE_SLOWNESS * distance : distance;
}

// For each node of the slope graph, the quickest way to an area.
struct SlopeField {
    float *time;      // INFINITY if there is no way
    uint32_t *onward; // the next node; NO_NODE if the last leg starts here
    uint32_t *edge;   // that the last leg reaches
};

// `shortest` is the field of the same area.
const SlopeField *slope_field_build(const Roadmap *map, const ExitField *shortest, Pool *pool);

#endif
