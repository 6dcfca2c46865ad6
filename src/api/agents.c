// Reading and steering a simulation's agents.
#include "api/call.h"
#include "api/sim.h"
#include "api/values.h"
#include "base/order.h"
#include "engine/sim/engine_channels.h"

#include <stdlib.h>

size_t throng_sim_agents(const ThrongSim *sim)
{
    return sim != NULL ? sim->sim.crowd.count : 0;
}

static bool is_on_floor(const ThrongSim *sim, size_t agent)
{
    if (agent >= throng_sim_agents(sim))
        return false;
    const Crowd *crowd = &sim->sim.crowd;
    const uint32_t wanted = (uint32_t)agent;
    return crowd->present_count == crowd->count || wanted == crowd->visitor ||
           bsearch(&wanted, crowd->present, crowd->present_count, sizeof wanted, order_u32) != NULL;
}

bool throng_sim_position(const ThrongSim *sim, size_t agent, double xy[2])
{
    if (xy == NULL || !is_on_floor(sim, agent))
        return false;
    const Point at = world_plan_point(&sim->sim.scenario->world, sim->sim.crowd.position[agent]);
    xy[0] = at.x;
    xy[1] = at.y;
    return true;
}

bool throng_sim_velocity(const ThrongSim *sim, size_t agent, double xy[2])
{
    if (xy == NULL || !is_on_floor(sim, agent))
        return false;
    xy[0] = sim->sim.crowd.velocity[agent].x;
    xy[1] = sim->sim.crowd.velocity[agent].y;
    return true;
}

double throng_sim_heading(const ThrongSim *sim, size_t agent)
{
    if (!is_on_floor(sim, agent))
        return NAN;
    const Vec2 facing = sim->sim.crowd.facing[agent];
    return portable_degrees(facing.x, facing.y);
}

const char *throng_sim_action(const ThrongSim *sim, size_t agent)
{
    return throng_sim_channel_word(sim, agent, "action");
}

// A trace's first channel is the heading. The model's follow, and then the height and the level.
double throng_sim_channel(const ThrongSim *sim, size_t agent, const char *channel)
{
    const Channel *found =
        is_on_floor(sim, agent) ? header_channel(&sim->sampler.header, channel) : NULL;
    if (found == NULL)
        return NAN;
    const size_t index = (size_t)(found - sim->sampler.channels);
    if (index == 0)
        return throng_sim_heading(sim, agent);
    const size_t last_own = sim->sim.scenario->model->channel_count;
    if (index > last_own)
        return engine_channel_value(sim->sim.scenario, &sim->sim.crowd, sim->sim.visitor,
                                    index - last_own, (uint32_t)agent);
    if (sim->cache->channels[index] == NULL)
        sim->cache->channels[index] = sim_sample(&sim->sim, index - 1);
    return channel_value(found, sim->cache->channels[index], agent);
}

const char *throng_sim_channel_word(const ThrongSim *sim, size_t agent, const char *channel)
{
    return sim != NULL ? channel_word(header_channel(&sim->sampler.header, channel),
                                      throng_sim_channel(sim, agent, channel))
                       : NULL;
}

const char *throng_sim_channel_name(const ThrongSim *sim, size_t index)
{
    return sim != NULL && index < sim->sampler.header.channel_count
               ? sim->sampler.channels[index].name
               : NULL;
}

double throng_sim_constant(const ThrongSim *sim, size_t agent, const char *name)
{
    return sim != NULL ? header_constant(&sim->sampler.header, agent, name) : NAN;
}

typedef struct {
    Sim *sim;
    uint32_t agent;
    const Vec2 *velocity;
} SteerCall;

static bool steer(void *context, Error *error)
{
    (void)error;
    const SteerCall *call = context;
    sim_steer(call->sim, call->agent, call->velocity);
    return true;
}

bool throng_sim_set_preferred_velocity(ThrongSim *sim, size_t agent, const double xy[2])
{
    if (agent >= throng_sim_agents(sim) || sim->sim.scenario->model->is_seated ||
        agent == sim->sim.crowd.visitor)
        return false;
    Vec2 velocity = {0, 0};
    if (xy != NULL) {
        const double speed = sqrt(xy[0] * xy[0] + xy[1] * xy[1]);
        const double most = sim->sim.scenario->motion.max_speed;
        if (!isfinite(speed))
            return false;
        const double share = speed > most ? most / speed : 1;
        velocity = (Vec2){(float)(share * xy[0]), (float)(share * xy[1])};
    }
    return api_call(steer, &(SteerCall){&sim->sim, (uint32_t)agent, xy != NULL ? &velocity : NULL},
                    NULL);
}
