// The functions of sim.h that lead agents along their routes.
#include "engine/sim/sim.h"

// People give a corner some room; this also spreads a crowd across a door.
static const float CORNER_CLEARANCE = 0.15F;

PathContext sim_path_context(const Sim *sim, uint32_t worker)
{
    const MotionSettings *motion = &sim->scenario->motion;
    const Locomotion *style = locomotion_of(motion);
    const float clearance =
        style->corner_clearance != NULL
            ? style->corner_clearance(sim->scenario->style_settings[motion->style])
            : CORNER_CLEARANCE;
    return (PathContext){.search = &sim->searches[worker], .clearance = clearance, .dt = sim->dt};
}

void sim_review_route(const Sim *sim, const PathContext *path_context, uint32_t agent, float speed)
{
    Route *route = &sim->routes[agent];
    const Vec2 position = sim->crowd.position[agent];
    const Vec2 velocity = sim->crowd.velocity[agent];
    speed *= places_speed_factor(&sim->scenario->places, position);
    speed *= sim_slope_factor(sim, position, velocity);
    speed *= sheets_speed_factor(sim->scenario->world.sheets, position, velocity, speed);
    // Someone at rest has not been slowed, but has yet to start.
    if (locomotion_of(&sim->scenario->motion)->spreads_at_corners && speed > 0 &&
        vec_length(velocity) > 0)
        route_note_pace(route, path_context, position, vec_length(velocity) / speed);
    route_check(route, path_context, position, velocity);
}

WIDEST_VECTORS void sim_follow_routes(const Sim *sim, const PathContext *path_context,
                                      Range present)
{
    const PathContext context = *path_context;
    const uint32_t *agents = sim->crowd.present;
    const Vec2 *positions = sim->crowd.position;
    const double *speeds = sim->speed;
    Vec2 *preferred = sim->crowd.preferred;
    Route *routes = sim->routes;
    const uint32_t period = sim->ticks_per_second;
    // The agents come in rising order, so sim_is_due needs no division for most of them.
    uint32_t next_due = 0;
    for (size_t i = present.begin; i < present.end; i++) {
        const uint32_t agent = agents[i];
        const float speed = (float)speeds[agent];
        if (agent >= next_due) {
            const uint32_t since_due = (sim->tick + agent) % period;
            next_due = agent + period - since_due;
            if (since_due == 0)
                sim_review_route(sim, &context, agent, speed);
        }
        preferred[agent] = route_steer(&routes[agent], &context, positions[agent], speed);
    }
}
