#include "engine/sim/heights.h"

bool sim_has_heights(const Sim *sim)
{
    return sim->scenario->world.terrain != NULL;
}

float sim_height(const Sim *sim, uint32_t agent, Point at)
{
    (void)agent;
    const Terrain *terrain = sim->scenario->world.terrain;
    return terrain != NULL ? (float)terrain_height(terrain, at) : 0;
}
