// Everyone walks to a goal of their own or to an exit, by way of the places on their route.
#include "engine/sim/spawn.h"
#include "io/table/area_table.h"
#include "math/geometry/wkt_scan.h"
#include "models/walk/journeys.h"
#include "models/walk/quickest.h"

static const char *const ON_ARRIVAL[] = {"leave", "stay", NULL};
static const char *const ROUTINGS[] = {"shortest", "quickest", NULL};

static const Key KEYS[] = {
    {"spawn", KEY_FILE, offsetof(WalkSettings, spawn), .high = MAX_WKT_MEBIBYTES,
     .label = "Starting area",
     .help = "WKT polygons where agents without x and y start; left out, anywhere on the floor"},
    {"exit", KEY_FILE, offsetof(WalkSettings, exit), .high = MAX_WKT_MEBIBYTES,
     .help = "WKT polygons, or a table of name, wkt, opens and closes; for agents without a goal"},
    {"routing", KEY_CHOICE, offsetof(WalkSettings, routing), "quickest", .choices = ROUTINGS,
     .older_fallback = "shortest",
     .help = "how ways and exits are chosen; left out, shortest in the pedestrian and orca styles"},
    {"on_arrival", KEY_CHOICE, offsetof(WalkSettings, on_arrival), "leave", .choices = ON_ARRIVAL,
     .help = "whether an agent that has arrived is taken off the floor"},
    {"goal_radius", KEY_REAL, offsetof(WalkSettings, goal_radius), "0.3", 0.05, 100, "m",
     .help = "an agent this near its own goal, with no corner between, has arrived"},
    {"stall_time", KEY_REAL, offsetof(WalkSettings, stall_time), "60", 1, 1e6, "s",
     .help = "the run ends as stalled when nobody has arrived or come 0.5 m nearer for this long"},
};

static const Section SECTION = {"walk", KEYS, COUNT_OF(KEYS), sizeof(WalkSettings)};

static const char *const ACTIONS[] = {"walk", "idle", "wait", "queue", "served", NULL};
static const Channel CHANNELS[] = {
    {"action", "", "walk, wait, queue or be served until the agent has arrived, then idle",
     CHANNEL_NAMED, ACTIONS}};

static const char *const EVENT_KINDS[] = {"arrive",      "reach_place", "serve",
                                          "leave_place", "change_exit", NULL};
static const char *const EVENT_DETAILS[] = {"none", NULL};

// A run without routes or times lists only the actions and events that it can have.
static void narrow_names(const Scenario *scenario, Channel *channels,
                         const char *const **event_kinds)
{
    static const char *const PLAIN_ACTIONS[] = {"walk", "idle", NULL};
    static const char *const PLAIN_KINDS[] = {"arrive", NULL};
    const WalkMap *map = scenario->model_map;
    if (scenario->people.itinerary != NULL || map->has_times)
        return;
    channels[0].description = "walk until the agent has arrived, then idle";
    channels[0].names = PLAIN_ACTIONS;
    if (!map->uses_targets)
        *event_kinds = PLAIN_KINDS;
}

static bool read_spawn(Scenario *scenario, const char *path, Outline *outline, Error *error)
{
    const World *world = &scenario->world;
    Shape *shape = scenario_area(scenario, path, scenario_input(scenario, "walk.spawn"), NULL,
                                 ONTO_EVERY_LEVEL, error);
    if (shape == NULL)
        return false;
    const bool ok = shape_clip(shape, world->shape, world->origin, &scenario->pool, outline, error);
    shape_free(shape);
    return ok || FAIL_AT(error, "%s", path);
}

static void prepare_targets(Scenario *scenario, WalkMap *map)
{
    const WalkSettings *settings = scenario->model_settings;
    const Roadmap *roadmap = &scenario->world.roadmap;
    const People *people = &scenario->people;
    map->has_journeys = people->itinerary != NULL || map->has_times ||
                        (settings->on_arrival == ON_ARRIVAL_STAY &&
                         style_is_current(scenario->motion.style, scenario->run.edition));
    map->uses_targets =
        map->target_count > 0 && (settings->routing == ROUTING_QUICKEST || map->has_journeys);
    bool is_visited[MAX_EXITS + MAX_PLACES] = {0};
    for (uint32_t i = 0; i < people->itinerary_count; i++) {
        for (uint32_t stop = 0; stop < map->stops[i].count; stop++)
            is_visited[map->stops[i].targets[stop]] = true;
    }
    target_prepare(&map->all_exits, roadmap, &scenario->pool);
    for (uint32_t target = 0; target < map->target_count; target++) {
        if (target == 0 && map->targets[0].area.edges == map->all_exits.area.edges) {
            map->all_exits.name = map->targets[0].name;
            map->targets[0] = map->all_exits;
            continue;
        }
        const bool needs_ways = is_place(map, target) ? is_visited[target] : map->uses_targets;
        target_prepare(&map->targets[target], needs_ways ? roadmap : NULL, &scenario->pool);
    }
    if (settings->routing == ROUTING_QUICKEST && map->target_count > 0)
        quickest_prepare(scenario, map);
}

static bool prepare(Scenario *scenario, Error *error)
{
    const WalkSettings *settings = scenario->model_settings;
    const People *people = &scenario->people;
    WalkMap *map = scenario->model_map = POOL_NEW(&scenario->pool, WalkMap, 1);
    map->spawn = scenario->world.floor;
    if (settings->spawn != NULL && !read_spawn(scenario, settings->spawn, &map->spawn, error))
        return false;
    if (!exits_read(scenario, map, error) || !itineraries_resolve(scenario, map, error))
        return false;
    prepare_targets(scenario, map);
    for (uint32_t agent = 0; settings->exit == NULL && agent < people->count; agent++) {
        if (!is_given(people->goal, agent) && stops_of(scenario, agent)->count == 0) {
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
    const WalkMap *map = sim->scenario->model_map;
    for (uint32_t agent = range.begin; agent < range.end; agent++) {
        const Stops *stops = stops_of(sim->scenario, agent);
        walk->may_choose[agent] = stops->count == 0 && !is_given(sim->scenario->people.goal, agent);
        walk->target[agent] = stops->count > 0 ? stops->targets[0] : NO_TARGET;
        if (map->uses_targets && walk->may_choose[agent]) {
            walk->target[agent] = walk_choose_exit(sim, range.worker, sim->crowd.position[agent]);
            if (walk->target[agent] == NO_TARGET) {
                walk->first_length[agent] = INFINITY;
                return;
            }
        }
        walk->first_length[agent] = walk_plan(sim, range.worker, agent, &sim->routes[agent]);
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
    walk->time_95 = walk->end_time = NAN;
    walk->tallies = tallies_create(sim);
    walk->action = POOL_NEW(&sim->pool, uint8_t, count);
    walk->is_arriving = POOL_NEW(&sim->pool, bool, count);
    walk->first_length = POOL_NEW(&sim->pool, float, count);
    walk->target = POOL_NEW(&sim->pool, uint32_t, count);
    walk->may_choose = POOL_NEW(&sim->pool, bool, count);
    walk->is_open = POOL_NEW(&sim->pool, bool, map->target_count);
    walk->left_by = POOL_NEW(&sim->pool, uint32_t, map->exit_count);
    if (map->uses_targets)
        walk->exit_changes = POOL_NEW(&sim->pool, uint16_t, count);
    for (uint32_t place = map->exit_count; place < map->target_count; place++)
        walk->is_open[place] = true;
    exits_note_times(sim, walk);
    if (settings->exit != NULL) {
        walk->left_at = POOL_NEW(&sim->pool, uint32_t, count);
        sim->crowd.departing = POOL_NEW(&sim->pool, uint32_t, count);
    }
    const char *area_name = settings->spawn != NULL ? settings->spawn : scenario->world.file;
    if (!spawn_crowd(sim, (SpawnArea){&map->spawn, area_name, NULL}, error) ||
        !itineraries_check_ways(sim, error))
        return false;
    parallel_for(count, 64, sim->options.threads, plan_range, sim);
    for (uint32_t agent = 0; agent < count; agent++) {
        if (walk->first_length[agent] < INFINITY)
            continue;
        const Point start = world_plan_point(&scenario->world, sim->crowd.position[agent]);
        const char *exits = map->has_times ? "every exit that opens" : "every exit";
        error_set(
            error, FAULT_DATA,
            "%s is unreachable from (%.2f, %.2f)%s for a radius of %g m; widen the way in %s, "
            "or lower crowd.radius",
            is_given(scenario->people.goal, agent) ? "the goal" : exits, start.x, start.y,
            sheets_where(scenario->world.sheets, sim->crowd.position[agent]),
            scenario->crowd.radius, scenario->world.file);
        if (!is_given(scenario->people.goal, agent) &&
            is_area_table(scenario_input(scenario, "walk.exit")))
            itineraries_list_exits(map, error);
        return people_fail_at(&scenario->people, agent, error);
    }
    itineraries_note_useless_exits(sim);
    if (map->mesh.nodes != NULL)
        quickest_start(sim, walk);
    stall_start(sim, walk);
    if (map->has_journeys)
        journeys_start(sim, walk);
    return true;
}

static bool move_start(Sim *sim, uint32_t agent)
{
    const WalkMap *map = sim->scenario->model_map;
    WalkState *walk = sim->state;
    const Vec2 start = sim->crowd.position[agent];
    // Journeys have counted on the first choice.
    const uint32_t target = map->uses_targets && walk->may_choose[agent] && !map->has_journeys
                                ? walk_choose_exit(sim, 0, start)
                                : walk->target[agent];
    Route route = {0};
    const float length = walk_plan_from(sim, 0, agent, target, start, &route);
    if (length == INFINITY || (target == NO_TARGET && walk->target[agent] != NO_TARGET))
        return false;
    walk->target[agent] = target;
    walk->first_length[agent] = walk->least_length[agent] = length;
    walk->mark[agent] = start;
    sim->routes[agent] = route;
    return true;
}

WIDEST_VECTORS static void decide(Sim *sim, Range range)
{
    const WalkMap *map = sim->scenario->model_map;
    const WalkState *walk = sim->state;
    PathContext path_context = walk_path_context(sim, range.worker);
    if (walk->quickest != NULL)
        detours_review(sim, range);
    if (!map->has_journeys && !map->uses_targets) {
        sim_follow_routes(sim, &path_context, range);
        return;
    }
    const bool has_journeys = map->has_journeys;
    const bool uses_targets = map->uses_targets;
    const uint32_t *present = sim->crowd.present;
    const uint8_t *actions = walk->action;
    for (size_t i = range.begin; i < range.end; i++) {
        const uint32_t agent = present[i];
        if (has_journeys && actions[agent] != ACTION_WALK) {
            sim->crowd.preferred[agent] = standing_velocity(sim, &path_context, agent);
            continue;
        }
        if (uses_targets && walk->quickest != NULL &&
            walk->quickest->detours[agent].target != NO_TARGET) {
            sim->crowd.preferred[agent] =
                vec_scale(walk->quickest->detours[agent].direction, (float)sim->speed[agent]);
            continue;
        }
        if (uses_targets)
            walk_select_target(map, walk->target[agent], &path_context);
        sim->crowd.preferred[agent] =
            sim_follow_route(sim, &path_context, agent, (float)sim->speed[agent]);
    }
}

static void resolve(Sim *sim)
{
    const WalkMap *map = sim->scenario->model_map;
    WalkState *walk = sim->state;
    const bool have_exits_changed = map->has_times && exits_note_times(sim, walk);
    if (have_exits_changed)
        closures_choose_again(sim, walk);
    arrivals_note(sim, walk);
    if (map->has_journeys)
        journeys_step(sim, walk);
    if (walk->quickest != NULL && (have_exits_changed || sim->tick >= walk->quickest->next_tick))
        quickest_renew(sim, walk);
    tallies_note_events(sim, walk->tallies);
    const uint32_t stranded = map->has_journeys ? walk->journeys->stranded : 0;
    if (isnan(walk->time_95) && walk->arrived >= (19 * sim->crowd.count + 19) / 20)
        walk->time_95 = sim_seconds(sim, sim->tick);
    if (isnan(walk->end_time) && walk->arrived == sim->crowd.count)
        walk->end_time = sim_seconds(sim, sim->tick);
    if (sim_must_go_on(sim))
        return;
    if (walk->arrived == sim->crowd.count)
        sim->status = STATUS_FINISHED;
    else if (walk->arrived + stranded == sim->crowd.count ||
             (!sim->scenario->visitor_settings.live && stall_check(sim, walk)))
        sim->status = STATUS_STALLED;
    else if (sim->tick == sim->last_tick)
        sim->status = STATUS_TIMEOUT;
    if (map->has_times && sim->status != STATUS_RUNNING)
        closures_note_end(sim, walk);
}

static const void *sample(const Sim *sim, size_t channel)
{
    (void)channel;
    const WalkState *walk = sim->state;
    return walk->action;
}

static const ModelFigure FIGURES[] = {{.kind = "evacuation"}, {.kind = "congestion"}, {0}};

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
                          .named_metrics = WALK_NAMED_METRICS,
                          .figures = FIGURES,
                          .unused = UNUSED,
                          .view = {.exits = "walk.exit"},
                          .behaviours = &WALK_HOOKS,
                          .prepare = prepare,
                          .narrow_names = narrow_names,
                          .create = create,
                          .move_start = move_start,
                          .decide = decide,
                          .resolve = resolve,
                          .sample = sample,
                          .measure = walk_measure,
                          .measure_later = walk_measure_later,
                          .transfer = walk_transfer};
