// Going to a point and standing there: in a waiting area, in a queue, or at a goal.
#include "models/walk/journeys.h"

// m. Someone stops this near to their point, and steps back to it once pushed this far away.
static const float NEAR_ENOUGH = 0.04F;
static const float TOO_FAR = 0.2F;

static const float BRAKING_TIME = 0.4F; // s

// m between bodies in a full area. Those who wait must be able to get out again.
static const float STAYING_GAP = 0.05F;
static const float WAITING_GAP = 0.25F;

static bool try_go_to(Sim *sim, uint32_t agent, Vec2 point)
{
    Traveller *traveller = &journeys_of(sim)->travellers[agent];
    const PathContext path_context = sim_path_context(sim, 0);
    traveller->is_standing = false;
    traveller->keep_off = traveller->hindered = 0;
    return route_to_point(&sim->routes[agent], &path_context, sim->crowd.position[agent], point);
}

void standing_go_to(Sim *sim, uint32_t agent, Vec2 point)
{
    try_go_to(sim, agent, point);
}

void standing_stop_here(Sim *sim, uint32_t agent)
{
    Traveller *traveller = &journeys_of(sim)->travellers[agent];
    const Vec2 here = sim->crowd.position[agent];
    sim->routes[agent] = (Route){.aim = here, .goal = here, .exit_edge = NO_EDGE};
    traveller->is_standing = true;
    traveller->keep_off = traveller->hindered = 0;
}

void standing_take_spot(Sim *sim, uint32_t agent)
{
    const WalkMap *map = sim->scenario->model_map;
    const WalkState *walk = sim->state;
    const Roadmap *roadmap = &sim->scenario->world.roadmap;
    const uint32_t target = walk->target[agent];
    TargetUse *use = &walk->journeys->uses[target];
    if (use->spots == NULL) {
        const float gap = walk->action[agent] == ACTION_IDLE ? STAYING_GAP : WAITING_GAP;
        use->spots = spots_create(&map->targets[target], roadmap, use->expected,
                                  2 * roadmap->radius + gap, &sim->pool);
    }
    use->to_come -= use->to_come > 0;
    // A spot that cannot be reached stays taken, so that nobody else tries it.
    enum { TRIES = 8 };
    for (int i = 0; i < TRIES; i++) {
        const uint32_t spot = spots_take(use->spots, sim->crowd.position[agent], use->to_come);
        if (spot == NO_SPOT)
            break;
        if (try_go_to(sim, agent, use->spots->items[spot].at)) {
            walk->journeys->travellers[agent].spot = spot;
            return;
        }
    }
    standing_stop_here(sim, agent);
}

void standing_stay(Sim *sim, uint32_t agent, uint32_t target)
{
    WalkState *walk = sim->state;
    if (target == NO_TARGET) {
        standing_go_to(sim, agent, sim->routes[agent].goal);
        return;
    }
    walk->target[agent] = target;
    standing_take_spot(sim, agent);
}

void standing_leave_spot(Sim *sim, uint32_t agent)
{
    const WalkState *walk = sim->state;
    Traveller *traveller = &walk->journeys->travellers[agent];
    if (traveller->spot != NO_SPOT)
        spots_release(walk->journeys->uses[walk->target[agent]].spots, traveller->spot);
    traveller->spot = NO_SPOT;
}

Vec2 standing_velocity(const Sim *sim, const PathContext *path_context, uint32_t agent)
{
    Traveller *traveller = &journeys_of(sim)->travellers[agent];
    const Route *route = &sim->routes[agent];
    const Vec2 position = sim->crowd.position[agent];
    const float speed = (float)sim->speed[agent];
    const float per_second = 1 / max_float(BRAKING_TIME, sim->dt);
    if (sim->tick < traveller->aside_until)
        return vec_limit(vec_scale(vec_sub(traveller->aside, position), per_second), speed);
    const float left = route_is_on_last_leg(route)
                           ? vec_distance(position, route->goal) - traveller->keep_off
                           : INFINITY;
    traveller->is_standing = left < (traveller->is_standing ? TOO_FAR : NEAR_ENOUGH);
    if (traveller->is_standing)
        return (Vec2){0, 0};
    return vec_limit(sim_follow_route(sim, path_context, agent, speed), left * per_second);
}
