#include "engine/sim/engine_channels.h"

#include "base/maths.h"

static const Channel HEADING = {
    "heading", "degrees", "the way the agent faces, anticlockwise from +x", CHANNEL_REAL, NULL};

static const Channel HEIGHT = {"z", "m", "the height of the surface under the agent", CHANNEL_REAL,
                               NULL};

static const Channel LOOKING = {"looks_at_visitor", "", "1 while the agent looks at the visitor",
                                CHANNEL_WHOLE, NULL};

bool scenario_has_heights(const Scenario *scenario)
{
    return scenario->world.terrain != NULL || scenario->world.sheets != NULL ||
           scenario->seat_heights != NULL;
}

static float floor_height(const Scenario *scenario, const Crowd *crowd, uint32_t agent, Point at)
{
    const Sheets *sheets = scenario->world.sheets;
    if (sheets != NULL)
        return sheets_height(sheets, sheet_at(sheets, crowd->position[agent]), at);
    const Terrain *terrain = scenario->world.terrain;
    return terrain != NULL ? (float)terrain_height(terrain, at) : 0;
}

float agent_height(const Scenario *scenario, const Crowd *crowd, uint32_t agent, Point at)
{
    const float *seats = scenario->seat_heights;
    const float floor = floor_height(scenario, crowd, agent, at);
    return seats != NULL && agent < crowd->count ? floor + seats[agent] : floor;
}

uint32_t agent_level(const Scenario *scenario, const Crowd *crowd, uint32_t agent, Point at)
{
    const Sheets *sheets = scenario->world.sheets;
    return sheets_level(sheets, sheet_at(sheets, crowd->position[agent]), at);
}

static Channel level_channel(const Building *building, Pool *pool)
{
    const char **names = POOL_NEW(pool, const char *, building->level_count + 1);
    for (uint32_t level = 0; level < building->level_count; level++)
        names[level] = building->levels[level].name;
    return (Channel){"level", "", "the agent's level; on a flight, that of the nearer end",
                     CHANNEL_NAMED, names};
}

size_t engine_channels(const Scenario *scenario, Channel channels[MAX_ENGINE_CHANNELS], Pool *pool)
{
    const World *world = &scenario->world;
    size_t count = 0;
    channels[count++] = HEADING;
    if (scenario_has_heights(scenario))
        channels[count++] = HEIGHT;
    if (world->sheets != NULL)
        channels[count++] = level_channel(&world->sheets->building, pool);
    if (scenario_has_glances(scenario))
        channels[count++] = LOOKING;
    return count;
}

double engine_channel_value(const Scenario *scenario, const Crowd *crowd,
                            const VisitorState *visitor, size_t channel, uint32_t agent)
{
    if (channel == 0)
        return portable_degrees(crowd->facing[agent].x, crowd->facing[agent].y);
    const Point at = world_plan_point(&scenario->world, crowd->position[agent]);
    if (channel == 1 && scenario_has_heights(scenario))
        return agent_height(scenario, crowd, agent, at);
    if (channel == 2 && scenario->world.sheets != NULL)
        return agent_level(scenario, crowd, agent, at);
    return visitor->is_looking[agent];
}
