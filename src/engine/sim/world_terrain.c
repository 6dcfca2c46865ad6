#include "engine/sim/world_terrain.h"

#include "engine/navigation/slope_graph.h"
#include "math/geometry/terrain_floor.h"

// Degrees; assumed. The key table has no default, so that a flat run does not store one.
static const double USUAL_STEEPEST_SLOPE = 35;

static double steepest_rise(const Scenario *scenario)
{
    const double degrees = scenario->world_settings.steepest_slope;
    return portable_sine(degrees) / portable_sine(90 - degrees);
}

static bool take_out(Scenario *scenario, SteepGround steep, Error *error)
{
    World *world = &scenario->world;
    const WorldSettings *settings = &scenario->world_settings;
    if (steep.rest == NULL)
        return FAIL(error, FAULT_DATA,
                    "the whole walkable area is steeper than world.steepest_slope, %g degrees; "
                    "raise that, or check that the heights and the cells are both in metres",
                    settings->steepest_slope);
    Shape *rest =
        shape_parse_with("the plan without its steep ground", steep.rest,
                         (ShapeOptions){scenario->run.edition >= EDITION_0_3, NULL}, error);
    if (rest == NULL)
        return false;
    world->steep_ground =
        pool_print(&scenario->pool,
                   "%.*f m2 of the plan (%.3g%%), as at (%.2f, %.2f), is too steep to walk: "
                   "world.steepest_slope is %g degrees",
                   steep.area < 10 ? 2 : 0, steep.area, 100 * steep.area / world->floor.area,
                   steep.at.x, steep.at.y, settings->steepest_slope);
    text_print(&scenario->notes, "%s: %s; that ground is taken out of the walkable area\n",
               settings->terrain, world->steep_ground);
    LIST_PUSH(scenario->inputs, (TraceInput){STEEP_GROUND_INPUT, steep.wkt});
    shape_free(world->shape);
    world->shape = rest;
    world->wkt = shape_wkt(rest, &scenario->pool);
    world->floor = shape_outline(rest, world->origin, &scenario->pool);
    return true;
}

bool world_load_terrain(Scenario *scenario, Error *error)
{
    WorldSettings *settings = &scenario->world_settings;
    if (settings->terrain == NULL) {
        if (!isnan(settings->steepest_slope))
            text_print(&scenario->notes,
                       "world.steepest_slope has no effect without world.terrain\n");
        return true;
    }
    if (isnan(settings->steepest_slope))
        settings->steepest_slope = USUAL_STEEPEST_SLOPE;
    World *world = &scenario->world;
    Terrain *terrain = POOL_NEW(&scenario->pool, Terrain, 1);
    world->terrain = terrain;
    if (!terrain_parse(terrain, settings->terrain, scenario_input(scenario, TERRAIN_INPUT),
                       &scenario->pool, error))
        return false;
    SteepGround steep = {0};
    return (terrain_check_covers(terrain, world->shape, error) &&
            terrain_find_steep(terrain, world->shape, steepest_rise(scenario), &scenario->pool,
                               &steep, error) &&
            (steep.wkt == NULL || take_out(scenario, steep, error))) ||
           FAIL_AT(error, "%s", settings->terrain);
}

void world_map_terrain(Scenario *scenario, uint32_t threads)
{
    World *world = &scenario->world;
    if (world->terrain == NULL)
        return;
    const SlopedGround ground = {world->terrain, world->origin,
                                 .steepest = (float)steepest_rise(scenario)};
    slope_graph_build(&world->roadmap, &world->floor, ground, threads, &scenario->pool);
}

bool world_has_same_terrain(const Scenario *scenario, const Scenario *other)
{
    if (scenario->world.terrain == NULL || other->world.terrain == NULL)
        return scenario->world.terrain == other->world.terrain;
    return scenario->world_settings.steepest_slope == other->world_settings.steepest_slope &&
           strcmp(scenario_input(scenario, TERRAIN_INPUT), scenario_input(other, TERRAIN_INPUT)) ==
               0;
}

bool world_blame_steep_ground(const Scenario *scenario, Error *error)
{
    static const char *const SYMPTOMS[] = {"outside the walkable area", "unreachable",
                                           "cannot reach", "too steep"};
    for (size_t i = 0; scenario->world.steep_ground != NULL && i < COUNT_OF(SYMPTOMS); i++) {
        if (strstr(error->message, SYMPTOMS[i]) != NULL) {
            error_append(error, ". Steep ground may be the cause, since %s",
                         scenario->world.steep_ground);
            break;
        }
    }
    return false;
}
