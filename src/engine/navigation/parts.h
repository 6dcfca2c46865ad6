// The connected parts of a roadmap, which tell without a search whether there is a way. They take
// no notice of an escalator's direction.
#ifndef THRONG_ENGINE_NAVIGATION_PARTS_H
#define THRONG_ENGINE_NAVIGATION_PARTS_H

#include "engine/navigation/roadmap.h"

// Sets the map's `part_of` and `largest_part` from its links.
void parts_label(Roadmap *map, Pool *pool);

// The parts that a first leg from a point can reach, as far as they have been needed. Start with
// `{.at = point}`, where a body has room, and free `parts.items`.
typedef struct {
    Vec2 at;
    LIST(uint32_t) parts;
    bool is_complete;
} PointParts;

// Whether a straight walk or a part joins the points.
bool parts_join(const Roadmap *map, PointParts *from, PointParts *to);

// The same, for points that are asked about once.
bool parts_join_points(const Roadmap *map, Vec2 from, Vec2 to);

#endif
