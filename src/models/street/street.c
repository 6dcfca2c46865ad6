// An observer walks down a street, past characters who act when it comes near (Mazumdar and
// Mousas, 2021).
#include "base/embed.h"
#include "models/street/state.h"

EMBED_FILE(STREET_BEHAVIOURS, "configs/street/behaviours.csv");

static const char *const ACTIONS[] = {"walk",        "idle",        "sidestep", "point",
                                      "walk_across", "walk_toward", "yell",     NULL};
static const char *const ZONES[] = {"none", "social", "personal", "intimate", NULL};

enum { ACTION, BEHAVIOUR, ZONE, LOOK_AT, ACTIVE, AFFECT };
static const Channel CHANNELS[] = {
    [ACTION] = {"action", "", "what the agent is doing now", CHANNEL_NAMED, ACTIONS},
    [BEHAVIOUR] = {"behaviour", "", "what a character does when its turn comes", CHANNEL_NAMED,
                   ACTIONS},
    [ZONE] = {"zone", "", "the zone that starts the behaviour", CHANNEL_NAMED, ZONES},
    [LOOK_AT] = {"look_at", "", "1 if the behaviour includes looking at the observer",
                 CHANNEL_WHOLE, NULL},
    [ACTIVE] = {"active", "", "1 while the behaviour lasts", CHANNEL_WHOLE, NULL},
    [AFFECT] = {"affect", "",
                "a character's affect while it is active; for the observer, the strongest of those",
                CHANNEL_REAL, NULL}};

static const char *const EVENT_KINDS[] = {"enter", "exit", "start", "end", "leave", "arrive", NULL};

enum {
    AFFECT_MET,
    AFFECT_FIRED,
    AFFECT_EXPOSURE,
    AFFECT_PEAK,
    SCENE_AFFECT,
    FIRED,
    OBSERVER_TIME,
    NEAREST_APPROACH
};
static const MetricInfo METRICS[] = {
    [AFFECT_MET] = {"affect_met", "Affect met", "0 to 1",
                    "The mean affect of the behaviours that the observer set off, each weighted by "
                    "how long it lasted. It is undefined if none played."},
    [AFFECT_FIRED] = {"affect_fired", "Affect played", "0 to 1",
                      "The unweighted mean affect of the behaviours that played."},
    [AFFECT_EXPOSURE] = {"affect_exposure", "Exposure to affect", "affect × s",
                         "The sum of affect times duration over the behaviours that played."},
    [AFFECT_PEAK] = {"affect_peak", "Peak affect", "0 to 1",
                     "The highest affect among the behaviours that played."},
    [SCENE_AFFECT] = {"scene_affect", "Affect of the scene", "0 to 1",
                      "The mean affect of all the scene's behaviours, whether or not they played."},
    [FIRED] = {"fired", "Behaviours played", "count",
               "The number of characters whose behaviour played."},
    [OBSERVER_TIME] = {"observer_time", "Observer's time", "s",
                       "The time at which the observer reached the end of the street. It is "
                       "undefined unless the run finished."},
    [NEAREST_APPROACH] = {"nearest_approach", "Nearest approach", "m",
                          "The smallest gap between the observer's body and anyone else's."},
    {0},
};

enum { AFFECT_IN_VIEW, AFFECT_SEEN, SHARE_IN_VIEW };
static const MetricInfo LATER_METRICS[] = {
    [AFFECT_IN_VIEW] =
        {"affect_in_view", "Affect in view", "affect × s",
         "The sum of affect times the seconds for which each behaviour played in view: within 55 "
         "degrees of the observer's heading, and not behind a wall."},
    [AFFECT_SEEN] = {"affect_seen", "Affect seen", "0 to 1",
                     "The mean affect of the behaviours, each weighted by its time in view."},
    [SHARE_IN_VIEW] = {"share_in_view", "Share in view", "share",
                       "The share of the behaviours' time that was in view."},
    {0},
};

static bool check(const Scenario *scenario, Error *error)
{
    static const char *const ZONE_KEYS[] = {NULL, "social_zone", "personal_zone", "intimate_zone"};
    const StreetSettings *settings = scenario->model_settings;
    for (ProxemicZone zone = ZONE_PERSONAL; zone < ZONE_COUNT; zone++) {
        if (settings->zone_radius[zone] > settings->zone_radius[zone - 1]) {
            error_set(error, FAULT_DATA, "%g m is more than street.%s, %g m, which must enclose it",
                      settings->zone_radius[zone], ZONE_KEYS[zone - 1],
                      settings->zone_radius[zone - 1]);
            return scenario_fail_at(scenario, "street", ZONE_KEYS[zone], error);
        }
    }
    return scene_check(scenario, error);
}

static bool prepare(Scenario *scenario, Error *error)
{
    const StreetSettings *settings = scenario->model_settings;
    StreetMap *map = scenario->model_map = POOL_NEW(&scenario->pool, StreetMap, 1);
    PathSearch search = {.map = &scenario->world.roadmap};
    const bool ok = scene_prepare(scenario, &map->cast, error) &&
                    way_prepare(scenario, &search, &map->way, error) &&
                    spawn_points_prepare(scenario, &search, &map->way, map->cast.count,
                                         &map->spawn_points, error);
    search_free(&search);
    if (!ok)
        return false;
    scenario_size_crowd(scenario, FIRST_CHARACTER + map->cast.count);
    if (!populations_divide(scenario, FIRST_CHARACTER, error))
        return false;
    if (settings->observer_speed > scenario->motion.max_speed)
        text_print(&scenario->notes,
                   "street.observer_speed is %g m/s, but motion.max_speed holds it to %g m/s\n",
                   settings->observer_speed, scenario->motion.max_speed);
    return true;
}

static void place_visitor(const Scenario *scenario, Vec2 *position, Vec2 *facing)
{
    const StreetMap *map = scenario->model_map;
    *position = way_point(&map->way, 0, facing);
}

static void add_constants(Sim *sim, const StreetState *street)
{
    enum { IS_OBSERVER, OWN_AFFECT, ZONE_RADIUS, COLUMN_COUNT };
    static const char *const NAMES[COLUMN_COUNT] = {"observer", "affect", "zone_radius"};
    double *values = POOL_NEW(&sim->pool, double, (size_t)sim->crowd.count *COLUMN_COUNT);
    values[IS_OBSERVER] = 1;
    values[OWN_AFFECT] = values[ZONE_RADIUS] = NAN;
    for (size_t agent = FIRST_CHARACTER; agent < sim->crowd.count; agent++) {
        const CharacterBehaviour *role = street->characters[agent].role;
        values[agent * COLUMN_COUNT + OWN_AFFECT] = role->affect;
        values[agent * COLUMN_COUNT + ZONE_RADIUS] = role->zone_radius;
    }
    for (size_t column = 0; column < COLUMN_COUNT; column++)
        sim_add_column(sim, (AgentColumn){NAMES[column], values + column, COLUMN_COUNT});
}

static bool create(Sim *sim, Error *error)
{
    (void)error;
    Pool *pool = &sim->pool;
    const uint32_t count = sim->crowd.count;
    StreetState *street = sim->state = POOL_NEW(pool, StreetState, 1);
    *street = (StreetState){.arrival_time = NAN,
                            .nearest_gap = INFINITY,
                            .action = POOL_NEW(pool, uint8_t, count),
                            .behaviour = POOL_NEW(pool, uint8_t, count),
                            .zone = POOL_NEW(pool, uint8_t, count),
                            .look_at = POOL_NEW(pool, int32_t, count),
                            .active = POOL_NEW(pool, int32_t, count),
                            .affect = POOL_NEW(pool, float, count)};
    characters_place(sim, street);
    observer_start(sim, street);
    for (uint32_t agent = FIRST_CHARACTER; agent < count; agent++) {
        const CharacterBehaviour *role = street->characters[agent].role;
        street->behaviour[agent] = rule_of(sim, role)->action;
        street->zone[agent] = (uint8_t)role->zone;
        street->look_at[agent] = role->looks;
    }
    // As one group they avoid each other, but without the courtesy of turning aside early, which
    // would undo a walk toward the observer.
    for (uint32_t agent = 0; agent < count; agent++)
        sim->crowd.group[agent] = 0;
    add_constants(sim, street);
    return true;
}

static void decide(Sim *sim, Range range)
{
    const StreetState *street = sim->state;
    const PathContext path_context = sim_path_context(sim, range.worker);
    for (uint32_t i = range.begin; i < range.end; i++) {
        const uint32_t agent = sim->crowd.present[i];
        sim->crowd.preferred[agent] =
            agent == OBSERVER && street->watched == OBSERVER
                ? sim_follow_route(sim, &path_context, agent, (float)sim->speed[agent])
                : (Vec2){0, 0};
    }
}

static void note_unfired(Sim *sim, const StreetState *street)
{
    enum { MOST_NAMED = 10 };
    uint32_t unfired = 0;
    for (uint32_t agent = FIRST_CHARACTER; agent < sim->crowd.count; agent++) {
        const Character *character = &street->characters[agent];
        if (character->phase == PHASE_WAITING && !character->was_reached && unfired++ < MOST_NAMED)
            text_print(&sim->message, "%s %u (%s)",
                       unfired == 1 ? "the observer never entered the zone of character" : ",",
                       agent, character->role->name);
    }
    if (unfired > MOST_NAMED)
        text_print(&sim->message, " and %u more", unfired - MOST_NAMED);
    if (unfired > 0)
        text_print(&sim->message, "%s\n",
                   sim->reaction_ticks != NULL ? " after its reaction time" : "");
}

static void resolve(Sim *sim)
{
    StreetState *street = sim->state;
    characters_resolve(sim, street);
    if (sim->visitor != NULL) {
        observer_follow_visitor(sim, street);
    } else {
        observer_watch(sim, street);
        observer_resolve(sim, street);
    }
    if (sim->status == STATUS_RUNNING && sim->tick == sim->last_tick)
        sim->status = STATUS_TIMEOUT;
    characters_note_seen(sim, street);
    if (sim->status != STATUS_RUNNING)
        note_unfired(sim, street);
}

static const void *sample(const Sim *sim, size_t channel)
{
    const StreetState *street = sim->state;
    const void *const values[] = {
        [ACTION] = street->action,   [BEHAVIOUR] = street->behaviour, [ZONE] = street->zone,
        [LOOK_AT] = street->look_at, [ACTIVE] = street->active,       [AFFECT] = street->affect};
    return values[channel];
}

static void measure(const Sim *sim, double *values)
{
    const StreetState *street = sim->state;
    double scene_sum = 0;
    double fired_sum = 0;
    double active_seconds = 0;
    values[FIRED] = values[AFFECT_EXPOSURE] = 0;
    values[AFFECT_PEAK] = NAN;
    for (uint32_t agent = FIRST_CHARACTER; agent < sim->crowd.count; agent++) {
        const Character *character = &street->characters[agent];
        const double affect = character->role->affect;
        const double seconds = sim_seconds(sim, character->active_ticks);
        scene_sum += affect;
        if (character->phase == PHASE_WAITING)
            continue;
        fired_sum += affect;
        active_seconds += seconds;
        values[FIRED]++;
        values[AFFECT_EXPOSURE] += affect * seconds;
        values[AFFECT_PEAK] = fmax(values[AFFECT_PEAK], affect);
    }
    values[AFFECT_MET] = ratio(values[AFFECT_EXPOSURE], active_seconds);
    values[AFFECT_FIRED] = ratio(fired_sum, values[FIRED]);
    values[SCENE_AFFECT] = scene_sum / (sim->crowd.count - FIRST_CHARACTER);
    values[OBSERVER_TIME] = sim->status == STATUS_FINISHED ? street->arrival_time : NAN;
    values[NEAREST_APPROACH] = street->nearest_gap;
}

static void measure_later(const Sim *sim, double *values)
{
    const StreetState *street = sim->state;
    double seen_ticks = 0;
    double active_ticks = 0;
    values[AFFECT_IN_VIEW] = 0;
    for (uint32_t agent = FIRST_CHARACTER; agent < sim->crowd.count; agent++) {
        const Character *character = &street->characters[agent];
        values[AFFECT_IN_VIEW] += character->role->affect * sim_seconds(sim, character->seen_ticks);
        seen_ticks += character->seen_ticks;
        active_ticks += character->active_ticks;
    }
    values[AFFECT_SEEN] = ratio(values[AFFECT_IN_VIEW], sim_seconds(sim, seen_ticks));
    values[SHARE_IN_VIEW] = ratio(seen_ticks, active_ticks);
}

// Characters stand wherever they are, until a rule moves them.
static bool is_at_stop(const Sim *sim, uint32_t agent)
{
    (void)sim;
    return agent != OBSERVER;
}

static const BehaviourHooks HOOKS = {
    .own_rules = STREET_BEHAVIOURS, .has_observer = true, .is_at_stop = is_at_stop};

static const ModelFigure FIGURES[] = {{.kind = "street"}, {.kind = "affect"}, {0}};

static const char *const UNUSED[] = {"world.waypoints", "world.waypoint_count", "world.stop_share",
                                     "people.traits",   "people.route",         "people.radius",
                                     "people.spawn",    "people.rate",          NULL};

const Model STREET_MODEL = {.name = "street",
                            .section = &STREET_SECTION,
                            .channels = CHANNELS,
                            .channel_count = COUNT_OF(CHANNELS),
                            .event_kinds = EVENT_KINDS,
                            .event_details = ACTIONS,
                            .metrics = METRICS,
                            .later_metrics = LATER_METRICS,
                            .unused = UNUSED,
                            .figures = FIGURES,
                            .view = {.surroundings = SURROUNDINGS_TOWN},
                            .behaviours = &HOOKS,
                            .sizes_crowd = true,
                            .check = check,
                            .prepare = prepare,
                            .place_visitor = place_visitor,
                            .create = create,
                            .decide = decide,
                            .resolve = resolve,
                            .sample = sample,
                            .measure = measure,
                            .measure_later = measure_later,
                            .transfer = street_transfer};
