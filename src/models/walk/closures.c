// What people do when an exit has yet to open, or has closed.
#include "models/walk/journeys.h"

// m between the bodies of those who wait for an exit, and how far before their crowd one joins it.
static const float WAITING_GAP = 0.4F;
static const float JOINING_DISTANCE = 3;

// Of the spots nearest to the exit, someone takes one that is also near to them.
enum { SPOTS_WEIGHED = 40 };
static const float DETOUR_WEIGHT = 0.3F;

static bool has_closed(const Sim *sim, uint32_t exit)
{
    const WalkMap *map = sim->scenario->model_map;
    return sim->tick >= map->opening[exit].closes;
}

static bool has_entered(const Sim *sim, uint32_t agent)
{
    return entry_queue_tick(&sim->entry_queue, agent) != NOT_YET;
}

static void strand(Sim *sim, WalkState *walk, uint32_t agent)
{
    walk->action[agent] = ACTION_WAIT;
    walk->may_choose[agent] = false;
    walk->journeys->travellers[agent].reason = WAIT_WITHOUT_EXIT;
    walk->journeys->travellers[agent].spot = NO_SPOT;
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
        walk->journeys->travellers[agent].is_diverted = true;
        exit = NO_TARGET;
    }
    walk->may_choose[agent] = exit == NO_TARGET;
    if (exit == NO_TARGET)
        exit = choose_exit(sim, agent);
    if (exit == NO_TARGET)
        strand(sim, walk, agent);
    else if (exit != walk->target[agent] ||
             (walk->is_open[exit] && walk->action[agent] != ACTION_WALK))
        traveller_send(sim, agent, exit);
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
        // Under quickest routing, those on their way weigh the open exits for themselves. Someone
        // who has yet to set out has no first choice to prefer.
        const bool is_weighing = settings->routing == ROUTING_QUICKEST && walk->is_open[exit] &&
                                 !is_held && has_entered(sim, agent) &&
                                 !sim_is_reacting(sim, agent);
        if (!is_weighing)
            closures_send_to_exit(sim, agent, walk->may_choose[agent] ? NO_TARGET : exit);
    }
}

static bool lies_beyond(const Target *exit, Vec2 from, Vec2 spot)
{
    const SweptDisc line = sweep_between(from, spot, 0.01F);
    for (uint32_t i = 0; i < exit->area.count; i++) {
        if (sweep_touches(&line, exit->area.edges[i]))
            return true;
    }
    return false;
}

// Nobody crosses a closed exit to wait on its other side.
static uint32_t take_spot_before(const Target *exit, TargetUse *use, Vec2 position)
{
    Spots *spots = use->spots_before;
    const bool is_inside = target_contains(exit, position);
    uint32_t best = NO_SPOT;
    float least = INFINITY;
    for (uint32_t i = use->first_free, seen = 0; i < spots->count && seen < SPOTS_WEIGHED; i++) {
        if (spots->items[i].is_taken ||
            (!is_inside && lies_beyond(exit, position, spots->items[i].at)))
            continue;
        const float cost =
            use->lengths_before[i] + DETOUR_WEIGHT * vec_distance(spots->items[i].at, position);
        best = cost < least ? i : best;
        least = min_float(cost, least);
        seen++;
    }
    if (best != NO_SPOT) {
        spots->items[best].is_taken = true;
        spots->free_count--;
        use->farthest_taken = max_float(use->farthest_taken, use->lengths_before[best]);
    }
    while (use->first_free < spots->count && spots->items[use->first_free].is_taken)
        use->first_free++;
    return best;
}

static bool has_come_up(const Sim *sim, const TargetUse *use, uint32_t agent)
{
    const WalkMap *map = sim->scenario->model_map;
    const WalkState *walk = sim->state;
    const float within = JOINING_DISTANCE + use->farthest_taken;
    Route route = {0};
    return target_least_distance(&map->targets[walk->target[agent]], sim->crowd.position[agent]) <
               within &&
           walk_plan(sim, 0, agent, &route) < within;
}

void closures_hold(Sim *sim, WalkState *walk)
{
    const WalkMap *map = sim->scenario->model_map;
    const float spacing = 2 * sim->scenario->world.roadmap.radius + WAITING_GAP;
    for (uint32_t i = 0; i < sim->crowd.present_count; i++) {
        const uint32_t agent = sim->crowd.present[i];
        const uint32_t exit = walk->target[agent];
        if (walk->action[agent] != ACTION_WALK || exit == NO_TARGET || walk->is_open[exit])
            continue;
        TargetUse *use = &walk->journeys->uses[exit];
        if (use->spots_before == NULL)
            use->spots_before =
                spots_create_before(&map->targets[exit], &map->all_exits, &sim->searches[0],
                                    sim->crowd.count, spacing, &use->lengths_before, &sim->pool);
        if (!has_come_up(sim, use, agent))
            continue;
        Traveller *traveller = &walk->journeys->travellers[agent];
        walk->action[agent] = ACTION_WAIT;
        traveller->reason = WAIT_FOR_OPENING;
        traveller->spot = take_spot_before(&map->targets[exit], use, sim->crowd.position[agent]);
        if (traveller->spot != NO_SPOT)
            standing_go_to(sim, agent, use->spots_before->items[traveller->spot].at);
        else
            standing_stop_here(sim, agent);
    }
}

void closures_note_end(Sim *sim, const WalkState *walk)
{
    const WalkMap *map = sim->scenario->model_map;
    const Journeys *journeys = walk->journeys;
    uint32_t diverted = 0;
    for (uint32_t agent = 0; agent < sim->crowd.count; agent++)
        diverted += journeys->travellers[agent].is_diverted && has_entered(sim, agent);
    if (diverted > 0)
        text_print(
            &sim->message,
            "%u of the people found the exit of their route closed, and looked for another\n",
            diverted);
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
