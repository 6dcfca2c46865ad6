// Each agent's way to its goal, or to the nearest exit.
#include "engine/navigation/slope_search.h"
#include "models/walk/state.h"

PathContext walk_path_context(const Sim *sim, uint32_t worker)
{
    const WalkMap *map = sim->scenario->model_map;
    PathContext path_context = sim_path_context(sim, worker);
    path_context.exits = &map->all_exits.shortest;
    return path_context;
}

static float plan_to_target(const Sim *sim, uint32_t worker, uint32_t target, Vec2 from,
                            Route *route)
{
    const WalkMap *map = sim->scenario->model_map;
    PathContext path_context = sim_path_context(sim, worker);
    walk_select_target(map, target, &path_context);
    if (!route_to_exit(route, &path_context, from))
        return INFINITY;
    // From inside an area, the route leads out to its edge.
    return target_contains(target == NO_TARGET ? &map->all_exits : &map->targets[target], from)
               ? 0
               : path_context.search->length;
}

float walk_plan_from(const Sim *sim, uint32_t worker, uint32_t agent, uint32_t target, Vec2 from,
                     Route *route)
{
    const Vec2 *goals = sim->scenario->people.goal;
    if (target != NO_TARGET || !is_given(goals, agent))
        return plan_to_target(sim, worker, target, from, route);
    const PathContext path_context = sim_path_context(sim, worker);
    return route_to_point(route, &path_context, from, goals[agent]) ? path_context.search->length
                                                                    : INFINITY;
}

float walk_plan(const Sim *sim, uint32_t worker, uint32_t agent, Route *route)
{
    const WalkState *walk = sim->state;
    return walk_plan_from(sim, worker, agent, walk->target[agent], sim->crowd.position[agent],
                          route);
}

static void note_change(Sim *sim, uint32_t agent, uint32_t target)
{
    const WalkMap *map = sim->scenario->model_map;
    const WalkState *walk = sim->state;
    const uint32_t before = walk->target[agent];
    if (before >= map->exit_count || target >= map->exit_count || before == target ||
        entry_queue_tick(&sim->entry_queue, agent) == NOT_YET)
        return;
    walk->exit_changes[agent]++;
    sim_emit(sim, (Event){.kind = EVENT_CHANGE_EXIT, .place = (int32_t)target, .value = before},
             &agent, 1);
}

bool walk_head_for(Sim *sim, uint32_t agent, uint32_t target)
{
    WalkState *walk = sim->state;
    Route fresh = {.hindrance = sim->routes[agent].hindrance};
    const float length = walk_plan_from(sim, 0, agent, target, sim->crowd.position[agent], &fresh);
    if (length == INFINITY)
        return false;
    // The progress made so far is kept.
    Route old = {0};
    const float left = walk_plan(sim, 0, agent, &old);
    walk->first_length[agent] = length + (left < INFINITY ? walk->first_length[agent] - left : 0);
    walk->least_length[agent] = length;
    note_change(sim, agent, target);
    walk->target[agent] = target;
    sim->routes[agent] = fresh;
    return true;
}

// Among the exits that are open at this tick.
static uint32_t nearest_exit(const Sim *sim, uint32_t worker, Vec2 from, uint32_t tick)
{
    const WalkMap *map = sim->scenario->model_map;
    // In a building, the distance to another sheet means nothing.
    const float least_share = sim->scenario->world.sheets != NULL
                                  ? 0
                                  : way_least_length(&sim->scenario->world.roadmap, 1);
    float bounds[MAX_EXITS];
    for (uint32_t exit = 0; exit < map->exit_count; exit++) {
        const bool is_open = map->opening[exit].opens <= tick && tick < map->opening[exit].closes;
        bounds[exit] =
            is_open ? least_share * target_least_distance(&map->targets[exit], from) : INFINITY;
    }
    uint32_t nearest = NO_TARGET;
    float least = INFINITY;
    for (;;) {
        uint32_t next = NO_TARGET;
        for (uint32_t exit = 0; exit < map->exit_count; exit++) {
            if (bounds[exit] < (next == NO_TARGET ? least : bounds[next]))
                next = exit;
        }
        if (next == NO_TARGET)
            return nearest;
        bounds[next] = INFINITY;
        Route route = {0};
        const float length = plan_to_target(sim, worker, next, from, &route);
        nearest = length < least ? next : nearest;
        least = min_float(length, least);
    }
}

uint32_t walk_choose_exit(const Sim *sim, uint32_t worker, Vec2 from)
{
    const WalkMap *map = sim->scenario->model_map;
    if (map->exit_count == 1)
        return sim->tick < map->opening[0].closes ? 0 : NO_TARGET;
    for (uint32_t tick = sim->tick; tick != NEVER;) {
        const uint32_t nearest = nearest_exit(sim, worker, from, tick);
        if (nearest != NO_TARGET)
            return nearest;
        uint32_t next = NEVER;
        for (uint32_t exit = 0; exit < map->exit_count; exit++) {
            if (map->opening[exit].opens > tick && map->opening[exit].opens < next)
                next = map->opening[exit].opens;
        }
        tick = next;
    }
    return NO_TARGET;
}

double walk_progress_of(const Sim *sim, uint32_t agent)
{
    const WalkState *walk = sim->state;
    Route route = {0};
    const float length = walk_plan(sim, 0, agent, &route);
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
