// What people do when an exit has yet to open, or has closed.
#include "models/walk/journeys.h"

// m. People wait this far from a closed exit, and with this gap to those who were there first.
static const float EXIT_DISTANCE = 0.5F;
static const float WAITING_GAP = 0.35F;

static bool has_closed(const Sim *sim, uint32_t exit)
{
    const WalkMap *map = sim->scenario->model_map;
    return sim->tick >= map->opening[exit].closes;
}

static void strand(Sim *sim, WalkState *walk, uint32_t agent)
{
    walk->action[agent] = ACTION_WAIT;
    walk->may_choose[agent] = false;
    walk->journeys->travellers[agent].reason = WAIT_WITHOUT_EXIT;
    walk->journeys->stranded++;
    standing_stop_here(sim, agent);
}

static uint32_t any_open_exit(const WalkMap *map, const WalkState *walk)
{
    for (uint32_t exit = 0; exit < map->exit_count; exit++) {
        if (walk->is_open[exit])
            return exit;
    }
    return NO_TARGET;
}

static uint32_t choose_exit(const Sim *sim, uint32_t agent)
{
    const Vec2 position = sim->crowd.position[agent];
    const uint32_t chosen = walk_choose_exit(sim, 0, position);
    Vec2 moved = position;
    // No path starts where a body is wedged, which is no reason to give up.
    return chosen == NO_TARGET && !roadmap_make_room(&sim->scenario->world.roadmap, &moved)
               ? any_open_exit(sim->scenario->model_map, sim->state)
               : chosen;
}

void closures_send_to_exit(Sim *sim, uint32_t agent, uint32_t exit)
{
    WalkState *walk = sim->state;
    if (exit != NO_TARGET && has_closed(sim, exit)) {
        walk->journeys->diverted++;
        exit = NO_TARGET;
    }
    walk->may_choose[agent] = exit == NO_TARGET;
    if (exit == NO_TARGET)
        exit = choose_exit(sim, agent);
    if (exit == NO_TARGET)
        strand(sim, walk, agent);
    else if (exit != walk->target[agent] ||
             (walk->is_open[exit] && walk->action[agent] != ACTION_WALK))
        journeys_send(sim, agent, exit);
}

void closures_choose_again(Sim *sim, WalkState *walk)
{
    const WalkSettings *settings = sim->scenario->model_settings;
    const WalkMap *map = sim->scenario->model_map;
    stall_note_progress(sim, walk);
    for (uint32_t agent = 0; agent < sim->crowd.count; agent++) {
        const uint32_t exit = walk->target[agent];
        const bool is_held = walk->action[agent] == ACTION_WAIT &&
                             walk->journeys->travellers[agent].reason == WAIT_FOR_OPENING;
        if (exit >= map->exit_count || (walk->action[agent] != ACTION_WALK && !is_held))
            continue;
        // Under quickest routing, those on their way weigh the open exits for themselves.
        const bool is_weighing =
            settings->routing == ROUTING_QUICKEST && walk->is_open[exit] && !is_held;
        if (!is_weighing)
            closures_send_to_exit(sim, agent, walk->may_choose[agent] ? NO_TARGET : exit);
    }
}

typedef struct {
    const Sim *sim;
    uint32_t agent;
} ExitWaiter;

static bool waits_ahead(const void *context, uint32_t other)
{
    const ExitWaiter *waiter = context;
    const Sim *sim = waiter->sim;
    const WalkState *walk = sim->state;
    const Vec2 from = sim->crowd.position[waiter->agent];
    const Vec2 to = sim->crowd.position[other];
    const Vec2 way = vec_unit_or(sim->crowd.preferred[waiter->agent], (Vec2){0, 0});
    return walk->action[other] == ACTION_WAIT &&
           walk->target[other] == walk->target[waiter->agent] &&
           vec_dot(way, vec_sub(to, from)) > 0.7F * vec_distance(from, to) &&
           is_in_sight(sim, from, to);
}

static bool has_come_up(const Sim *sim, const WalkState *walk, uint32_t agent)
{
    const WalkMap *map = sim->scenario->model_map;
    const Route *route = &sim->routes[agent];
    const Vec2 position = sim->crowd.position[agent];
    const float ahead = 0.2F * vec_length(sim->crowd.velocity[agent]); // until the next look
    if ((route_is_on_last_leg(route) &&
         vec_distance(position, route->goal) < EXIT_DISTANCE + ahead) ||
        target_contains(&map->targets[walk->target[agent]], position))
        return true;
    const AgentQuery query = {position, 2 * sim->scenario->world.roadmap.radius + WAITING_GAP,
                              waits_ahead, &(ExitWaiter){sim, agent}};
    NearbyAgents nearby = {0};
    spatial_hash_find(&walk->journeys->stopped_hash, &query, &nearby);
    return nearby.count > 0;
}

void closures_hold(Sim *sim, WalkState *walk)
{
    for (uint32_t i = 0; i < sim->crowd.present_count; i++) {
        const uint32_t agent = sim->crowd.present[i];
        const uint32_t target = walk->target[agent];
        if (walk->action[agent] != ACTION_WALK || target == NO_TARGET || walk->is_open[target] ||
            !has_come_up(sim, walk, agent))
            continue;
        walk->action[agent] = ACTION_WAIT;
        walk->journeys->travellers[agent].reason = WAIT_FOR_OPENING;
        standing_stop_here(sim, agent);
    }
}

void closures_note_end(Sim *sim, const WalkState *walk)
{
    const WalkMap *map = sim->scenario->model_map;
    const Journeys *journeys = walk->journeys;
    if (journeys->diverted > 0)
        text_print(
            &sim->message,
            "%u of the people found the exit of their route closed, and looked for another\n",
            journeys->diverted);
    if (journeys->stranded == 0)
        return;
    uint32_t last = NO_TARGET;
    for (uint32_t exit = 0; exit < map->exit_count; exit++) {
        if (has_closed(sim, exit) &&
            (last == NO_TARGET || map->opening[exit].closes > map->opening[last].closes))
            last = exit;
    }
    text_print(
        &sim->message,
        "%u of the people could not leave, because every exit that they can reach had closed",
        journeys->stranded);
    if (last != NO_TARGET)
        text_print(&sim->message, "; the last to close was '%s', at %g s", map->targets[last].name,
                   sim_seconds(sim, map->opening[last].closes));
    text_print(&sim->message, "\n");
}
