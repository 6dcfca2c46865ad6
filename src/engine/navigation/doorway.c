#include "engine/navigation/doorway.h"

#include "math/geometry/edge_direction.h"

// m
static const float DOORWAY_DEPTH = 0.1F, NARROWEST_DOORWAY = 0.1F, TOLERANCE = 0.01F;

static bool runs_along_wall(const Roadmap *map, Edge edge)
{
    const float near = map->radius + 2 * map->slack + TOLERANCE;
    for (int quarter = 1; quarter < 4; quarter++) {
        const Vec2 point = vec_mix(edge.from, edge.to, (float)quarter / 4);
        if (edge_grid_clearance(&map->walls, point, near, NULL) >= near)
            return false;
    }
    return true;
}

// False if there is none, or if the area spans a passage, whose walls limit its flow already.
static bool find_longest_along_wall(const Outline *area, const Roadmap *map, Edge *longest)
{
    float length = 0;
    for (const Edge *edge = area->edges; edge < area->edges + area->count; edge++) {
        if (vec_distance(edge->from, edge->to) > length && runs_along_wall(map, *edge)) {
            length = vec_distance(edge->from, edge->to);
            *longest = *edge;
        }
    }
    for (const Edge *edge = area->edges; length > 0 && edge < area->edges + area->count; edge++) {
        if (vec_dot(edge_direction(*edge), edge_direction(*longest)) < -0.5F &&
            runs_along_wall(map, *edge))
            return false;
    }
    return length > 0;
}

// The bounds of an outline, with x along the edge from its start and y to its left.
static Edge bounds_beside(const Outline *outline, Edge edge)
{
    const Vec2 along = edge_direction(edge);
    Edge bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < outline->count; i++) {
        const Vec2 offset = vec_sub(outline->edges[i].from, edge.from);
        const Vec2 seen = {vec_dot(along, offset), vec_cross(along, offset)};
        bounds = (Edge){vec_min(bounds.from, seen), vec_max(bounds.to, seen)};
    }
    return bounds;
}

static Outline rectangle_beside(Edge edge, float depth, Pool *pool)
{
    const Vec2 inward = vec_left(edge_direction(edge));
    const Vec2 corners[] = {edge.from, edge.to, vec_step(edge.to, inward, depth),
                            vec_step(edge.from, inward, depth)};
    Outline outline = {.edges = POOL_NEW(pool, Edge, 4),
                       .before = POOL_NEW(pool, Vec2, 4),
                       .count = 4,
                       .low = edge.from,
                       .high = edge.from,
                       .area = depth * vec_distance(edge.from, edge.to)};
    for (uint32_t i = 0; i < 4; i++) {
        outline.edges[i] = (Edge){corners[i], corners[(i + 1) % 4]};
        outline.before[i] = corners[(i + 3) % 4];
        outline.low = vec_min(outline.low, corners[i]);
        outline.high = vec_max(outline.high, corners[i]);
    }
    return outline;
}

void doorway_narrow(Outline *area, const Outline *drawn, const Roadmap *map, Pool *pool)
{
    Edge wall = {0};
    if (!find_longest_along_wall(area, map, &wall))
        return;
    const float radius = map->radius;
    const float length = vec_distance(wall.from, wall.to);
    const Edge bounds = bounds_beside(area, wall);
    if (bounds.from.y < -TOLERANCE || bounds.to.y + radius > DEEPEST_STRIP ||
        bounds.from.x < -radius || bounds.to.x > length + radius)
        return;
    const Vec2 along = edge_direction(wall);
    const Vec2 start = vec_step(wall.from, vec_left(along), TOLERANCE);
    const bool has_open_end = roadmap_fits(map, vec_step(start, along, -radius)) ||
                              roadmap_fits(map, vec_step(start, along, length + radius));
    if (!has_open_end)
        return;
    const Edge jambs = bounds_beside(drawn, wall);
    const float first = max_float(jambs.from.x + radius, 0);
    const float last = min_float(jambs.to.x - radius, length);
    const float middle = (first + last) / 2;
    const float half = max_float(last - first, NARROWEST_DOORWAY) / 2;
    *area = rectangle_beside((Edge){vec_step(wall.from, along, middle - half),
                                    vec_step(wall.from, along, middle + half)},
                             min_float(bounds.to.y, DOORWAY_DEPTH), pool);
}
