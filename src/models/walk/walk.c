// Everyone walks to a goal of their own, or to the nearest exit.
#include "engine/sim/spawn.h"
#include "math/geometry/wkt_scan.h"
#include "models/walk/state.h"

static const char *const ON_ARRIVAL[] = {"leave", "stay", NULL};

static const Key KEYS[] = {
    {"spawn", KEY_FILE, offsetof(WalkSettings, spawn), .high = MAX_WKT_MEBIBYTES,
     .label = "Starting area",
     .help = "WKT polygons where agents without x and y start; left out, anywhere on the floor"},
    {"exit", KEY_FILE, offsetof(WalkSettings, exit), .high = MAX_WKT_MEBIBYTES,
     .help = "WKT polygons; agents without a goal take the nearest by path"},
    {"on_arrival", KEY_CHOICE, offsetof(WalkSettings, on_arrival), "leave", .choices = ON_ARRIVAL,
     .help = "whether an agent that has arrived is taken off the floor"},
    {"goal_radius", KEY_REAL, offsetof(WalkSettings, goal_radius), "0.3", 0.05, 100, "m",
     .help = "an agent this near its own goal, with no corner between, has arrived"},
    {"stall_time", KEY_REAL, offsetof(WalkSettings, stall_time), "60", 1, 1e6, "s",
     .help = "the run ends as stalled when nobody has arrived or come 0.5 m nearer for this long"},
};

static const Section SECTION = {"walk", KEYS, COUNT_OF(KEYS), sizeof(WalkSettings)};

static const char *const ACTIONS[] = {"walk", "idle", NULL};
static const Channel CHANNELS[] = {
    {"action", "", "walk until the agent has arrived, then idle", CHANNEL_NAMED, ACTIONS}};

static const char *const EVENT_KINDS[] = {"arrive", NULL};
static const char *const EVENT_DETAILS[] = {"none", NULL};

static bool read_area(Scenario *scenario, const char *key, const char *path, bool is_exit,
                      Outline *outline, Error *error)
{
    const World *world = &scenario->world;
    Shape *shape = scenario_shape(scenario, path, scenario_input(scenario, key), error);
    if (shape == NULL)
        return false;
    const double clearance = world->roadmap.radius + 2 * world->roadmap.slack;
    const bool ok =
        is_exit ? shape_exit_area(shape, world->shape, clearance, world->origin, &scenario->pool,
                                  outline, error)
                : shape_clip(shape, world->shape, world->origin, &scenario->pool, outline, error);
    shape_free(shape);
    return ok || FAIL_AT(error, "%s", path);
}

static bool prepare(Scenario *scenario, Error *error)
{
    const WalkSettings *settings = scenario->model_settings;
    const People *people = &scenario->people;
    WalkMap *map = scenario->model_map = POOL_NEW(&scenario->pool, WalkMap, 1);
    map->spawn = scenario->world.floor;
    if (settings->spawn != NULL &&
        !read_area(scenario, "walk.spawn", settings->spawn, false, &map->spawn, error))
        return false;
    if (settings->exit != NULL) {
        if (!read_area(scenario, "walk.exit", settings->exit, true, &map->all_exits.area, error))
            return false;
        target_prepare(&map->all_exits, &scenario->world.roadmap, &scenario->pool);
        return true;
    }
    for (uint32_t agent = 0; agent < people->count; agent++) {
        if (!is_given(people->goal, agent)) {
            error_set(error, FAULT_DATA,
                      "there is nowhere to walk to; set walk.exit, or give goal_x and goal_y in "
                      "crowd.people");
            return people->file != NULL ? people_fail_at(people, agent, error)
                                        : FAIL_AT(error, "%s", scenario->settings->file);
        }
    }
    return true;
}

static void plan_range(void *context, Range range)
{
    const Sim *sim = context;
    const WalkState *walk = sim->state;
    const PathContext path_context = walk_path_context(sim, range.worker);
    for (uint32_t agent = range.begin; agent < range.end; agent++) {
        walk->first_length[agent] = walk_plan(sim, &path_context, agent, &sim->routes[agent]);
        // The first agent with no way is the one reported, so the rest of the range can be left.
        if (walk->first_length[agent] == INFINITY)
            return;
    }
}

static bool create(Sim *sim, Error *error)
{
    const Scenario *scenario = sim->scenario;
    const WalkSettings *settings = scenario->model_settings;
    const WalkMap *map = scenario->model_map;
    const uint32_t count = sim->crowd.count;
    WalkState *walk = sim->state = POOL_NEW(&sim->pool, WalkState, 1);
    walk->time_95 = NAN;
    walk->action = POOL_NEW(&sim->pool, uint8_t, count);
    walk->first_length = POOL_NEW(&sim->pool, float, count);
    if (settings->exit != NULL) {
        walk->left_at = POOL_NEW(&sim->pool, uint32_t, count);
        sim->crowd.departing = POOL_NEW(&sim->pool, uint32_t, count);
    }
    const char *area_name =
        settings->spawn != NULL ? settings->spawn : scenario->world_settings.geometry;
    if (!spawn_crowd(sim, (SpawnArea){&map->spawn, area_name, NULL}, error))
        return false;
    parallel_for(count, 64, sim->options.threads, plan_range, sim);
    for (uint32_t agent = 0; agent < count; agent++) {
        if (walk->first_length[agent] < INFINITY)
            continue;
        const Point start = point_from_local(sim->crowd.position[agent], scenario->world.origin);
        error_set(error, FAULT_DATA,
                  "%s is unreachable from (%.2f, %.2f) for a radius of %g m; widen the way in %s, "
                  "or lower crowd.radius",
                  is_given(scenario->people.goal, agent) ? "the goal" : "every exit", start.x,
                  start.y, scenario->crowd.radius, scenario->world_settings.geometry);
        return people_fail_at(&scenario->people, agent, error);
    }
    stall_start(sim, walk);
    return true;
}

WIDEST_VECTORS static void decide(Sim *sim, Range range)
{
    const PathContext path_context = walk_path_context(sim, range.worker);
    for (uint32_t i = range.begin; i < range.end; i++) {
        const uint32_t agent = sim->crowd.present[i];
        sim->crowd.preferred[agent] =
            sim_follow_route(sim, &path_context, agent, (float)sim->speed[agent]);
    }
}

static void resolve(Sim *sim)
{
    WalkState *walk = sim->state;
    arrivals_note(sim, walk);
    if (isnan(walk->time_95) && walk->arrived >= (19 * sim->crowd.count + 19) / 20)
        walk->time_95 = sim_seconds(sim, sim->tick);
    if (walk->arrived == sim->crowd.count)
        sim->status = STATUS_FINISHED;
    else if (stall_check(sim, walk))
        sim->status = STATUS_STALLED;
    else if (sim->tick == sim->last_tick)
        sim->status = STATUS_TIMEOUT;
}

static const void *sample(const Sim *sim, size_t channel)
{
    (void)channel;
    const WalkState *walk = sim->state;
    return walk->action;
}

static const char *const UNUSED[] = {"world.waypoints", "world.waypoint_count", "world.stop_share",
                                     "people.traits", NULL};

const Model WALK_MODEL = {.name = "walk",
                          .section = &SECTION,
                          .channels = CHANNELS,
                          .channel_count = COUNT_OF(CHANNELS),
                          .event_kinds = EVENT_KINDS,
                          .event_details = EVENT_DETAILS,
                          .metrics = WALK_METRICS,
                          .later_metrics = WALK_LATER_METRICS,
                          .unused = UNUSED,
                          .view = {.exits = "walk.exit"},
                          .prepare = prepare,
                          .create = create,
                          .decide = decide,
                          .resolve = resolve,
                          .sample = sample,
                          .measure = walk_measure,
                          .measure_later = walk_measure_later};
