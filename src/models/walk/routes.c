// Each agent's way to its goal, or to the nearest exit.
#include "models/walk/state.h"

PathContext walk_path_context(const Sim *sim, uint32_t worker)
{
    const WalkMap *map = sim->scenario->model_map;
    PathContext path_context = sim_path_context(sim, worker);
    path_context.exits = &map->all_exits.shortest;
    return path_context;
}

float walk_plan(const Sim *sim, const PathContext *path_context, uint32_t agent, Route *route)
{
    const WalkMap *map = sim->scenario->model_map;
    const Vec2 *goals = sim->scenario->people.goal;
    const Vec2 from = sim->crowd.position[agent];
    if (is_given(goals, agent))
        return route_to_point(route, path_context, from, goals[agent])
                   ? path_context->search->length
                   : INFINITY;
    if (!route_to_exit(route, path_context, from))
        return INFINITY;
    // From inside an exit, the route leads out to its edge.
    return target_contains(&map->all_exits, from) ? 0 : path_context->search->length;
}

double walk_progress_of(const Sim *sim, uint32_t agent)
{
    const WalkState *walk = sim->state;
    const PathContext path_context = walk_path_context(sim, 0);
    Route route;
    const float length = walk_plan(sim, &path_context, agent, &route);
    return length < INFINITY ? walk->first_length[agent] - length : 0;
}

double walk_total_progress(const Sim *sim)
{
    const WalkState *walk = sim->state;
    double total = walk->settled_progress;
    for (uint32_t agent = 0; agent < sim->crowd.count; agent++)
        total += sim->is_leaving[agent] ? 0 : walk_progress_of(sim, agent);
    return total;
}
