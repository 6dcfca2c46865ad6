// The steps that every kind of stop shares: setting out, timing a wait, and recording events.
#include "base/ticks.h"
#include "models/walk/journeys.h"

uint32_t place_wait_ticks(const Sim *sim, const Place *place)
{
    return place->wait > 0
               ? (uint32_t)fmax(seconds_to_ticks(place->wait, sim->scenario->run.dt, TICK_NEAREST),
                                1)
               : 0;
}

void traveller_emit(Sim *sim, uint32_t agent, uint16_t kind)
{
    const WalkMap *map = sim->scenario->model_map;
    WalkState *walk = sim->state;
    Traveller *traveller = &walk->journeys->travellers[agent];
    if (kind == EVENT_REACH_PLACE)
        traveller->reached_tick = sim->tick;
    sim_emit(sim,
             (Event){.kind = kind,
                     .place = (int32_t)(walk->target[agent] - map->exit_count),
                     .value = sim_seconds(sim, sim->tick - traveller->reached_tick)},
             &agent, 1);
    stall_note_progress(sim, walk);
}

void traveller_send(Sim *sim, uint32_t agent, uint32_t target)
{
    const WalkMap *map = sim->scenario->model_map;
    WalkState *walk = sim->state;
    walk->action[agent] = ACTION_WALK;
    walk->journeys->travellers[agent].spot = NO_SPOT;
    if (walk_head_for(sim, agent, target))
        return;
    // It heads straight there, until a check of its route finds a way.
    const Vec2 goal = target != NO_TARGET ? map->targets[target].area.edges[0].from
                                          : sim->scenario->people.goal[agent];
    sim->routes[agent] =
        (Route){.aim = goal, .goal = goal, .exit_edge = target != NO_TARGET ? 0 : NO_EDGE};
    walk->target[agent] = target;
}
