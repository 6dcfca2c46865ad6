#include "models/roaming.h"

#include "engine/sim/spawn.h"

static bool load_waypoints(Scenario *scenario, Waypoints *waypoints, Error *error)
{
    const WorldSettings *settings = &scenario->world_settings;
    const World *world = &scenario->world;
    const uint32_t wanted =
        settings->waypoint_count > 0 ? settings->waypoint_count : waypoints_suiting(&world->floor);
    if (settings->waypoints == NULL)
        return waypoints_generate(waypoints, &world->roadmap, &world->floor, wanted,
                                  settings->stop_share, &scenario->notes, error) ||
               FAIL_AT(error, "%s", world->file);
    Table table;
    const bool ok =
        scenario_table(scenario, "world.waypoints", settings->waypoints, &table, error) &&
        waypoints_read(waypoints, &table, &world->roadmap, world->origin, &scenario->notes, error);
    table_free(&table);
    return ok;
}

bool roaming_prepare(Scenario *scenario, Waypoints *waypoints, Error *error)
{
    if (!load_waypoints(scenario, waypoints, error))
        return false;
    Text graph = {0};
    waypoints_print(waypoints, scenario->world.origin, &graph);
    LIST_PUSH(scenario->inputs,
              (TraceInput){"waypoint_graph", pool_adopt(&scenario->pool, graph.bytes)});
    return true;
}

void roaming_release(Scenario *scenario)
{
    if (scenario->model_map != NULL)
        waypoints_free(scenario->model_map);
}

void roaming_add_areas(const Scenario *scenario, OfferedAreas *areas)
{
    const Waypoints *waypoints = scenario->model_map;
    for (size_t i = 0; i < waypoints->list.count; i++) {
        const Waypoint *waypoint = &waypoints->list.items[i];
        LIST_PUSH(*areas, (OfferedArea){waypoint->id, .centre = waypoint->centre,
                                        .radius = waypoint->radius, .own_exit = NO_EXIT});
    }
}

bool roaming_can_reach(Sim *sim, Vec2 point)
{
    const Waypoints *waypoints = sim->scenario->model_map;
    const Vec2 nearest = waypoints->list.items[waypoints_nearest(waypoints, point)].centre;
    return roadmap_make_room(&sim->scenario->world.roadmap, &point) &&
           search_can_reach(sim->searches, point, nearest);
}

bool roaming_spawn(Sim *sim, bool (*accepts)(Sim *sim, Vec2 point), Error *error)
{
    const Scenario *scenario = sim->scenario;
    const People *people = &scenario->people;
    for (uint32_t agent = 0; agent < people->count; agent++) {
        if (is_given(people->start, agent) && !roaming_can_reach(sim, people->start[agent])) {
            error_set(error, FAULT_DATA,
                      "the waypoints are unreachable from this start for a radius of %g m",
                      scenario->crowd.radius);
            return people_fail_at(people, agent, error);
        }
    }
    const SpawnArea area = {&scenario->world.floor, scenario->world.file, accepts};
    return spawn_crowd(sim, area, error);
}
