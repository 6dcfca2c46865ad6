#include "engine/sim/narrow_gaps.h"

enum { CELLS_PER_WALL = 128 };

// The cosine between the directions to two walls that a body is between.
static const float OPPOSITE = -0.7F;

// The width between the nearest wall and one on the other side; INFINITY without either.
static float gap_at(const EdgeGrid *walls, Vec2 point, float radius)
{
    const EdgeList near = edge_grid_near(walls, point);
    Vec2 side = {radius, 0};
    bool touches = false;
    for (const uint32_t *edge = near.begin; edge < near.end; edge++) {
        const Vec2 offset = vec_sub(edge_nearest(walls->edges[*edge], point), point);
        if (vec_dot(offset, offset) < vec_dot(side, side)) {
            side = offset;
            touches = true;
        }
    }
    float width = INFINITY;
    for (const uint32_t *edge = near.begin; touches && edge < near.end; edge++) {
        const Vec2 offset = vec_sub(edge_nearest(walls->edges[*edge], point), point);
        if (vec_dot(offset, side) < OPPOSITE * vec_length(offset) * vec_length(side))
            width = min_float(width, vec_distance(offset, side));
    }
    return width;
}

// Looks along the whole of the last step, which may be longer than the gap is deep.
static bool check_agent(const EdgeGrid *walls, const Scenario *scenario, const Crowd *crowd,
                        uint32_t agent, Error *error)
{
    const World *world = &scenario->world;
    const float radius = (float)crowd->radius[agent];
    if (radius <= world->roadmap.radius)
        return true;
    const Vec2 step = vec_scale(crowd->velocity[agent], (float)scenario->run.dt);
    const uint32_t parts = 1 + (uint32_t)(4 * vec_length(step) / world->roadmap.radius);
    for (uint32_t part = 0; part < parts; part++) {
        const Vec2 point = vec_step(crowd->position[agent], step, -(float)part / (float)parts);
        const float width = gap_at(walls, point, radius);
        if (width >= 2 * radius - world->roadmap.slack)
            continue;
        const Point at = world_plan_point(world, point);
        error_set(error, FAULT_DATA,
                  "its radius of %g m is too large for the gap of %.2f m at (%.2f, %.2f)%s; widen "
                  "the gap, or set "
                  "crowd.radius = %g, which closes such gaps to everyone, and give the others a "
                  "radius of their own",
                  crowd->radius[agent], width, at.x, at.y, sheets_where(world->sheets, point),
                  crowd->radius[agent]);
        return people_fail_at(&scenario->people, agent, error);
    }
    return true;
}

const EdgeGrid *narrow_gaps_prepare(const Scenario *scenario, const Crowd *crowd, Pool *pool)
{
    const float largest = people_largest_radius(&scenario->people, 0);
    if (crowd->radius == NULL || largest <= scenario->world.roadmap.radius)
        return NULL;
    EdgeGrid *walls = POOL_NEW(pool, EdgeGrid, 1);
    *walls = edge_grid_build(&scenario->world.floor, 2 * largest, CELLS_PER_WALL, pool);
    return walls;
}

bool narrow_gaps_check(const EdgeGrid *walls, const Scenario *scenario, const Crowd *crowd,
                       Error *error)
{
    for (uint32_t i = 0; i < crowd->present_count; i++) {
        if (!check_agent(walls, scenario, crowd, crowd->present[i], error))
            return false;
    }
    return true;
}
