#include "engine/sim/heights.h"

bool sim_has_heights(const Sim *sim)
{
    return sim->scenario->world.terrain != NULL || sim->scenario->world.sheets != NULL;
}

float sim_height(const Sim *sim, uint32_t agent, Point at)
{
    const Sheets *sheets = sim->scenario->world.sheets;
    if (sheets != NULL)
        return sheets_height(sheets, sheet_at(sheets, sim->crowd.position[agent]), at);
    const Terrain *terrain = sim->scenario->world.terrain;
    return terrain != NULL ? (float)terrain_height(terrain, at) : 0;
}

uint32_t sim_level(const Sim *sim, uint32_t agent, Point at)
{
    const Sheets *sheets = sim->scenario->world.sheets;
    return sheets_level(sheets, sheet_at(sheets, sim->crowd.position[agent]), at);
}
