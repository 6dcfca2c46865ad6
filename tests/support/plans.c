#include "support/plans.h"

#include "math/geometry/shape.h"

Outline outline_of_wkt(const char *wkt, Pool *pool)
{
    Error error;
    Shape *shape = shape_parse("plan", wkt, &error);
    require(shape != NULL, "%s", error.message);
    const Outline outline = shape_outline(shape, (Point){0, 0}, pool);
    shape_free(shape);
    return outline;
}

Roadmap roadmap_of(const Outline *floor, float radius, Pool *pool)
{
    Error error;
    Roadmap map;
    require(roadmap_build(&map, floor, NULL, radius, 1, (Progress){0}, pool, &error), "%s",
            error.message);
    return map;
}

Vec2 random_free_point(Random *random, const Outline *floor, const EdgeGrid *walls, float room)
{
    for (;;) {
        const float x = (float)uniform_between(random, floor->low.x, floor->high.x);
        const Vec2 point = {x, (float)uniform_between(random, floor->low.y, floor->high.y)};
        if (edge_grid_contains(walls, point) &&
            edge_grid_clearance(walls, point, room, NULL) >= room)
            return point;
    }
}
