// Reaching a goal or an exit, and walking on beyond the exit.
#include "models/walk/journeys.h"
#include "models/walk/quickest.h"

// One who cannot get into an exit, which may be a mere strip along a wall, need only come this
// near.
static const float ON_EXIT_EDGE = 0.03F;

// About as long as it takes to pass out of the sight of those behind.
static const double DEPARTING_SECONDS = 2.5;

static bool is_in_exit(const Sim *sim, Vec2 position)
{
    const WalkMap *map = sim->scenario->model_map;
    return target_contains(&map->all_exits, position);
}

// Whether the last step went right through the exit, or started at its edge and got no farther.
static bool has_passed_edge(const Sim *sim, uint32_t agent)
{
    const Vec2 goal = sim->routes[agent].goal;
    const Vec2 now = sim->crowd.position[agent];
    const Vec2 before = vec_step(now, sim->crowd.velocity[agent], -sim->dt);
    if (vec_distance_sq(before, goal) <= ON_EXIT_EDGE * ON_EXIT_EDGE)
        return true;
    return vec_dot(vec_sub(before, goal), vec_sub(now, goal)) < 0;
}

// The open exit that the point is in, or NO_TARGET.
static uint32_t open_exit_at(const Sim *sim, const WalkState *walk, Vec2 position)
{
    const WalkMap *map = sim->scenario->model_map;
    for (uint32_t exit = 0; exit < map->exit_count; exit++) {
        if (walk->is_open[exit] && target_contains(&map->targets[exit], position))
            return exit;
    }
    return NO_TARGET;
}

static inline bool has_reached_target(const Sim *sim, const WalkState *walk, uint32_t agent)
{
    const WalkMap *map = sim->scenario->model_map;
    const uint32_t target = walk->target[agent];
    return walk->is_open[target] &&
           ((route_is_on_last_leg(&sim->routes[agent]) && has_passed_edge(sim, agent)) ||
            target_contains(&map->targets[target], sim->crowd.position[agent]));
}

bool arrivals_has_reached_target(const Sim *sim, const WalkState *walk, uint32_t agent)
{
    return has_reached_target(sim, walk, agent);
}

static bool has_reached_exit(const Sim *sim, const WalkState *walk, uint32_t agent)
{
    const Route *route = &sim->routes[agent];
    const Vec2 position = sim->crowd.position[agent];
    if (is_place(sim->scenario->model_map, walk->target[agent]))
        return false;
    if (walk->target[agent] != NO_TARGET)
        return has_reached_target(sim, walk, agent) ||
               (is_in_exit(sim, position) &&
                ((walk->may_choose[agent] && open_exit_at(sim, walk, position) != NO_TARGET) ||
                 quickest_is_alone_at_exit(sim, walk, agent)));
    return (route_is_on_last_leg(route) && has_passed_edge(sim, agent)) ||
           is_in_exit(sim, position);
}

static uint32_t exit_nearest_to(const WalkMap *map, Vec2 point)
{
    uint32_t nearest = 0;
    float least = INFINITY;
    for (uint32_t exit = 0; map->exit_count > 1 && exit < map->exit_count; exit++) {
        const Target *target = &map->targets[exit];
        for (uint32_t i = 0; i < target->area.count && target_least_distance(target, point) < least;
             i++) {
            const float distance = vec_distance(point, edge_nearest(target->area.edges[i], point));
            nearest = distance < least ? exit : nearest;
            least = min_float(distance, least);
        }
    }
    return nearest;
}

// Where an agent has just arrived; NO_TARGET for a goal of its own.
static uint32_t exit_taken(const Sim *sim, const WalkState *walk, uint32_t agent)
{
    const Route *route = &sim->routes[agent];
    if (route->exit_edge == NO_EDGE)
        return NO_TARGET;
    if (walk->target[agent] != NO_TARGET && has_reached_target(sim, walk, agent))
        return walk->target[agent];
    const uint32_t around = open_exit_at(sim, walk, sim->crowd.position[agent]);
    return around != NO_TARGET
               ? around
               : exit_nearest_to(sim->scenario->model_map, sim->crowd.position[agent]);
}

// Whether someone has arrived does not depend on who else has, so all are tested at once.
static void find_arrivals(void *context, Range range)
{
    const Sim *sim = context;
    const WalkState *walk = sim->state;
    const WalkSettings *settings = sim->scenario->model_settings;
    const float radius_sq = (float)settings->goal_radius * (float)settings->goal_radius;
    const uint32_t *present = sim->crowd.present;
    const uint8_t *actions = walk->action;
    const Route *routes = sim->routes;
    const Vec2 *positions = sim->crowd.position;
    for (size_t i = range.begin; i < range.end; i++) {
        const uint32_t agent = present[i];
        if (actions[agent] != ACTION_WALK)
            continue;
        const Route *route = &routes[agent];
        const bool has_arrived =
            route->exit_edge == NO_EDGE
                ? vec_distance_sq(positions[agent], route->goal) <= radius_sq &&
                      route_is_on_last_leg(route)
                : has_reached_exit(sim, walk, agent);
        if (has_arrived && !sim_is_reacting(sim, agent) && !sim_is_taken(sim, agent))
            walk->is_arriving[i] = true;
    }
}

static void leave(Sim *sim, WalkState *walk, uint32_t agent, bool is_by_exit)
{
    Crowd *crowd = &sim->crowd;
    walk->settled_progress += walk_progress_of(sim, agent);
    sim_remove(sim, agent);
    if (!is_by_exit || !locomotion_of(&sim->scenario->motion)->keeps_departing)
        return;
    walk->left_at[agent] = sim->tick;
    crowd->departing[crowd->departing_count++] = agent;
}

// They keep the preferred velocity of their last step. One who comes back onto the floor, past an
// exit in the middle of it, would be in the way.
static void end_departures(Sim *sim, const WalkState *walk)
{
    const Roadmap *map = &sim->scenario->world.roadmap;
    Crowd *crowd = &sim->crowd;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < crowd->departing_count; i++) {
        const uint32_t agent = crowd->departing[i];
        const Vec2 position = crowd->position[agent];
        const bool is_gone =
            sim_seconds(sim, sim->tick - walk->left_at[agent]) >= DEPARTING_SECONDS ||
            (!is_in_exit(sim, position) &&
             edge_grid_clearance(&map->walls, position, 1.5F * map->radius, NULL) >=
                 1.5F * map->radius &&
             edge_grid_contains(&map->walls, position));
        crowd->departing[kept] = agent;
        kept += !is_gone;
    }
    crowd->departing_count = kept;
}

void arrivals_add(Sim *sim, WalkState *walk, uint32_t agent, uint32_t target)
{
    const WalkSettings *settings = sim->scenario->model_settings;
    const WalkMap *map = sim->scenario->model_map;
    const bool is_exit = target < map->exit_count;
    walk->action[agent] = ACTION_IDLE;
    walk->arrived++;
    tallies_note_arrival(sim, walk->tallies, agent);
    walk->travel_ticks += sim->tick - entry_queue_tick(&sim->entry_queue, agent);
    stall_note_progress(sim, walk);
    if (is_exit)
        walk->left_by[target]++;
    const bool names_exit = is_exit && sim->scenario->run.edition >= EDITION_0_3;
    sim_emit(sim,
             (Event){.kind = EVENT_ARRIVE,
                     .place = names_exit ? (int32_t)target : NOWHERE,
                     .value = sim->crowd.walked[agent]},
             &agent, 1);
    if (settings->on_arrival == ON_ARRIVAL_LEAVE)
        leave(sim, walk, agent, is_exit);
    else if (walk->journeys != NULL)
        standing_stay(sim, agent, target);
    else
        sim->routes[agent].stays = true;
}

void arrivals_note(Sim *sim, WalkState *walk)
{
    enum { AGENTS_PER_PIECE = 1024 };
    const size_t count = sim->crowd.present_count;
    bool *const first = walk->is_arriving;
    end_departures(sim, walk);
    parallel_pass(sim->crowd.present_count, AGENTS_PER_PIECE, sim->options.threads, find_arrivals,
                  sim);
    for (bool *mark = first; (mark = memchr(mark, true, count - (size_t)(mark - first))) != NULL;) {
        const uint32_t agent = sim->crowd.present[mark - first];
        *mark = false;
        arrivals_add(sim, walk, agent, exit_taken(sim, walk, agent));
    }
}
