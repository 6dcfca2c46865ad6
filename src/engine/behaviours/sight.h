// What one person can see of another.
#ifndef THRONG_ENGINE_BEHAVIOURS_SIGHT_H
#define THRONG_ENGINE_BEHAVIOURS_SIGHT_H

#include "engine/navigation/roadmap.h"

// To either side of the heading: half of a headset's field of about 110 degrees.
enum { VIEW_DEGREES = 55 };

// Whether no wall stands between the two.
static inline bool sight_is_clear(const Roadmap *map, Vec2 from, Vec2 to)
{
    const SweptDisc sight = sweep_between(from, to, map->slack);
    return !sheets_differ(map->sheets, from, to) &&
           edge_grid_obstacle(&map->walls, &sight) == NO_EDGE;
}

// `facing` may have any length.
static inline bool is_ahead(Vec2 eye, Vec2 facing, Vec2 point, double degrees)
{
    const Vec2 offset = vec_sub(point, eye);
    return fabsf(portable_degrees(vec_dot(facing, offset), vec_cross(facing, offset))) <= degrees;
}

static inline bool is_in_view(const Roadmap *map, Vec2 eye, Vec2 facing, Vec2 point)
{
    return is_ahead(eye, facing, point, VIEW_DEGREES) && sight_is_clear(map, eye, point);
}

// Between two bodies. Nearness is measured so, since centres stay two radii apart.
static inline float gap_between(const Roadmap *map, Vec2 a, Vec2 b)
{
    return vec_distance(a, b) - 2 * map->radius;
}

#endif
