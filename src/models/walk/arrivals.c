// Reaching a goal or an exit, and walking on beyond the exit.
#include "models/walk/state.h"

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

static bool has_arrived(const Sim *sim, uint32_t agent, float goal_radius)
{
    const Route *route = &sim->routes[agent];
    const Vec2 position = sim->crowd.position[agent];
    if (route->exit_edge == NO_EDGE)
        return vec_distance_sq(position, route->goal) <= goal_radius * goal_radius &&
               route_is_on_last_leg(route);
    return (route_is_on_last_leg(route) && has_passed_edge(sim, agent)) ||
           is_in_exit(sim, position);
}

// The next place in `crowd.present` whose agent has just arrived, or the end. This loop writes
// nothing, which keeps it tight.
static uint32_t next_arrival(const Sim *sim, const WalkState *walk, uint32_t from,
                             float goal_radius)
{
    const uint32_t *present = sim->crowd.present;
    const uint32_t *end = present + sim->crowd.present_count;
    for (const uint32_t *agent = present + from; agent < end; agent++) {
        if (walk->action[*agent] != ACTION_IDLE && has_arrived(sim, *agent, goal_radius))
            return (uint32_t)(agent - present);
    }
    return sim->crowd.present_count;
}

static void leave(Sim *sim, WalkState *walk, uint32_t agent)
{
    Crowd *crowd = &sim->crowd;
    walk->settled_progress += walk_progress_of(sim, agent);
    sim_remove(sim, agent);
    if (sim->routes[agent].exit_edge == NO_EDGE ||
        !locomotion_of(&sim->scenario->motion)->keeps_departing)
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

void arrivals_note(Sim *sim, WalkState *walk)
{
    const WalkSettings *settings = sim->scenario->model_settings;
    const float goal_radius = (float)settings->goal_radius;
    end_departures(sim, walk);
    for (uint32_t i = next_arrival(sim, walk, 0, goal_radius); i < sim->crowd.present_count;
         i = next_arrival(sim, walk, i + 1, goal_radius)) {
        const uint32_t agent = sim->crowd.present[i];
        walk->action[agent] = ACTION_IDLE;
        walk->arrived++;
        walk->travel_ticks += sim->tick - entry_queue_tick(&sim->entry_queue, agent);
        stall_note_progress(sim, walk);
        sim_emit(sim, (Event){.place = NOWHERE, .value = sim->crowd.walked[agent]},
                 &sim->crowd.present[i], 1);
        if (settings->on_arrival == ON_ARRIVAL_LEAVE)
            leave(sim, walk, agent);
        else
            sim->routes[agent].stays = true;
    }
}
