#include "engine/sim/heights.h"

bool scenario_has_heights(const Scenario *scenario)
{
    return scenario->world.terrain != NULL || scenario->world.sheets != NULL ||
           scenario->seat_heights != NULL;
}

static float floor_height(const Sim *sim, uint32_t agent, Point at)
{
    const Sheets *sheets = sim->scenario->world.sheets;
    if (sheets != NULL)
        return sheets_height(sheets, sheet_at(sheets, sim->crowd.position[agent]), at);
    const Terrain *terrain = sim->scenario->world.terrain;
    return terrain != NULL ? (float)terrain_height(terrain, at) : 0;
}

float sim_height(const Sim *sim, uint32_t agent, Point at)
{
    const float *seats = sim->scenario->seat_heights;
    const float floor = floor_height(sim, agent, at);
    return seats != NULL ? floor + seats[agent] : floor;
}

uint32_t sim_level(const Sim *sim, uint32_t agent, Point at)
{
    const Sheets *sheets = sim->scenario->world.sheets;
    return sheets_level(sheets, sheet_at(sheets, sim->crowd.position[agent]), at);
}
