#include "engine/sim/world_terrain.h"

bool world_load_terrain(Scenario *scenario, Error *error)
{
    const char *path = scenario->world_settings.terrain;
    if (path == NULL)
        return true;
    Terrain *terrain = POOL_NEW(&scenario->pool, Terrain, 1);
    scenario->world.terrain = terrain;
    return terrain_parse(terrain, path, scenario_input(scenario, TERRAIN_INPUT), &scenario->pool,
                         error);
}
