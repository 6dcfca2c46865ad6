// A self-organising village, after Antunes, Cláudio, Carmo and Correia's Mértola (2017).
#include "models/roaming.h"
#include "models/village/state.h"

static const double TURNING_RATE = 300; // degrees a second

static const char *const ACTIONS[] = {"walk",   "idle", "greet",  "bow",   "ask",     "accept",
                                      "refuse", "talk", "listen", "offer", "receive", "work",
                                      "hawk",   "hoe",  "fish",   "stow",  NULL};
static const char *const GAITS[MANNERS + 1] = {"dragging", "slow", "even", "brisk", "striding"};
static const char *const GESTURES[MANNERS + 1] = {"dejected", "cool", "neutral", "warm", "elated"};
static const char *const EVENT_KINDS[] = {"meet", "talk",    "trade",   "give_up", "eat",
                                          "work", "produce", "run_out", NULL};
static const char *const EVENT_DETAILS[] = {"none",      "known", "unknown", "accepted", "refused",
                                            "abandoned", "a",     "b",       "c",        NULL};

// In the order of `sample`.
static const Channel CHANNELS[] = {
    {"action", "", "what the villager is seen to do", CHANNEL_NAMED, ACTIONS},
    {"state", "", "the state of the paper's table 2; -1 for a producer", CHANNEL_WHOLE, NULL},
    {"valence", "", "of the emotion, from 0 to 1", CHANNEL_REAL, NULL},
    {"arousal", "", "of the emotion, from 0 to 1", CHANNEL_REAL, NULL},
    {"mood_valence", "", "of the mood, from 0 to 1", CHANNEL_REAL, NULL},
    {"mood_arousal", "", "of the mood, from 0 to 1", CHANNEL_REAL, NULL},
    {"energy", "", "under the hunger threshold, a citizen seeks a trader", CHANNEL_REAL, NULL},
    {"bonding", "", "under the loneliness threshold, a citizen seeks company", CHANNEL_REAL, NULL},
    {"gait", "", "the walk, by fifths of the mood's arousal", CHANNEL_NAMED, GAITS},
    {"gesture", "", "the manner of gestures, by fifths of the mood's valence", CHANNEL_NAMED,
     GESTURES},
    {"partner", "", "the id of the one being met; -1 when alone", CHANNEL_WHOLE, NULL},
    {"stock_a", "tokens", "held of resource a", CHANNEL_WHOLE, NULL},
    {"stock_b", "tokens", "held of resource b", CHANNEL_WHOLE, NULL},
    {"stock_c", "tokens", "held of resource c", CHANNEL_WHOLE, NULL},
};

static const void *sample(const Sim *sim, size_t channel)
{
    const VillageState *village = sim->state;
    const VillageChannels *shown = &village->shown;
    const void *const values[COUNT_OF(CHANNELS)] = {
        shown->action,       shown->state,    shown->valence,  shown->arousal, shown->mood_valence,
        shown->mood_arousal, shown->energy,   shown->bonding,  shown->gait,    shown->gesture,
        shown->partner,      shown->stock[0], shown->stock[1], shown->stock[2]};
    return values[channel];
}

static bool check_meeting_distance(const Scenario *scenario, double radius, const char *whose,
                                   Error *error)
{
    const VillageSettings *settings = scenario->model_settings;
    const double rounding = 1e-5; // covers the six digits that the message shows
    if (settings->meeting_distance >= 3 * radius * (1 - rounding))
        return true;
    error_set(error, FAULT_DATA,
              "bodies this wide cannot come so near; make it at least %g m, three times %s",
              3 * radius, whose);
    return scenario_fail_at(scenario, "village", "meeting_distance", error);
}

static bool check(const Scenario *scenario, Error *error)
{
    const VillageSettings *settings = scenario->model_settings;
    return check_meeting_distance(scenario, scenario->crowd.radius, "crowd.radius", error) &&
           interval_check(scenario, settings->rate, "rate_min", error) &&
           interval_check(scenario, settings->hunger_threshold, "hunger_min", error) &&
           interval_check(scenario, settings->loneliness_threshold, "loneliness_min", error) &&
           interval_check(scenario, settings->temperament, "temperament_min", error) &&
           interval_check(scenario, settings->start_energy, "start_energy_min", error) &&
           interval_check(scenario, settings->start_bonding, "start_bonding_min", error);
}

static void note_unused_speed(Scenario *scenario)
{
    CrowdSettings usual = {0};
    const Settings none = {.file = ""};
    Error impossible;
    if (settings_fill(&none, &CROWD_SECTION, &usual, &scenario->pool, &impossible) &&
        (usual.speed != scenario->crowd.speed || usual.speed_sd != scenario->crowd.speed_sd))
        text_print(&scenario->notes, "crowd.speed and crowd.speed_sd are unused: a citizen's speed "
                                     "follows village.calm_speed and village.arousal_speed\n");
}

// Only the viewer uses it, but a fault is better found before the run than after.
static bool check_water(const Scenario *scenario, Error *error)
{
    const VillageSettings *settings = scenario->model_settings;
    if (settings->water == NULL)
        return true;
    Shape *shape = shape_parse(settings->water, scenario_input(scenario, "village.water"), error);
    const bool ok = shape != NULL;
    shape_free(shape);
    return ok;
}

static bool prepare(Scenario *scenario, Error *error)
{
    VillageMap *map = scenario->model_map = POOL_NEW(&scenario->pool, VillageMap, 1);
    map->citizens = scenario->people.count;
    if (!check_meeting_distance(scenario, people_largest_radius(&scenario->people, 0),
                                "the largest radius", error) ||
        !check_water(scenario, error) || !roaming_prepare(scenario, &map->waypoints, error) ||
        !sites_prepare(scenario, map, error))
        return false;
    population_add_producers(scenario, map);
    note_unused_speed(scenario);
    return population_reserve_stands(scenario, map, error);
}

static VillageChannels shown_create(uint32_t count, Pool *pool)
{
    VillageChannels shown = {.action = POOL_NEW(pool, uint8_t, count),
                             .gait = POOL_NEW(pool, uint8_t, count),
                             .gesture = POOL_NEW(pool, uint8_t, count),
                             .state = POOL_NEW(pool, int32_t, count),
                             .partner = POOL_NEW(pool, int32_t, count),
                             .valence = POOL_NEW(pool, float, count),
                             .arousal = POOL_NEW(pool, float, count),
                             .mood_valence = POOL_NEW(pool, float, count),
                             .mood_arousal = POOL_NEW(pool, float, count),
                             .energy = POOL_NEW(pool, float, count),
                             .bonding = POOL_NEW(pool, float, count)};
    for (Resource r = RESOURCE_A; r < RESOURCE_COUNT; r++)
        shown.stock[r] = POOL_NEW(pool, int32_t, count);
    return shown;
}

static bool can_start_at(Sim *sim, Vec2 point)
{
    const VillageMap *map = sim->scenario->model_map;
    return spatial_hash_nearest(&map->stands, point) == VACANT && roaming_can_reach(sim, point);
}

// Squares of 3 m or more, which would hold about three of `count` agents each.
static SpatialHash grid_for(Sim *sim, uint32_t count)
{
    const Outline *floor = &sim->scenario->world.floor;
    const float side = max_float((float)sqrt(3 * floor->area / (count + 1)), 3);
    return spatial_hash_over(sim->crowd.position, sim->crowd.count,
                             squares_over(floor, side, 2.0 * count + 1), &sim->pool);
}

static bool create(Sim *sim, Error *error)
{
    if (!roaming_spawn(sim, can_start_at, error))
        return false;
    Pool *pool = &sim->pool;
    const Scenario *scenario = sim->scenario;
    const VillageMap *map = scenario->model_map;
    const uint32_t count = sim->crowd.count;
    VillageState *village = sim->state = POOL_NEW(pool, VillageState, 1);
    *village =
        (VillageState){.settings = scenario->model_settings,
                       .map = map,
                       .activities = POOL_NEW(pool, Activity, count),
                       .citizens = POOL_NEW(pool, Citizen, map->citizens),
                       .makes = POOL_NEW(pool, Resource, count),
                       .bound_for = POOL_NEW(pool, uint32_t, map->waypoints.list.count),
                       .shown = shown_create(count, pool),
                       .acquaintances = acquaintances_create(pool),
                       .citizen_grid = grid_for(sim, map->citizens),
                       .producer_grid = grid_for(sim, count - map->citizens),
                       .widest_turn = vec_at_degrees(fmin(TURNING_RATE * scenario->run.dt, 180))};
    metrics_start(sim, village);
    population_start(sim, village);
    spatial_hash_refill(&village->producer_grid, sim->crowd.present, sim->crowd.present_count,
                        map->citizens, count);
    return true;
}

// From its own last heading, so that being jostled does not turn it away.
static void face_partner(Sim *sim, const VillageState *village, uint32_t agent)
{
    const Crowd *crowd = &sim->crowd;
    const Vec2 facing = vec_unit_or(village->activities[agent].facing, (Vec2){1, 0});
    const Vec2 offset =
        vec_sub(sheets_seen_from(sim->scenario->world.sheets, crowd->position[agent],
                                 crowd->position[village->activities[agent].partner]),
                crowd->position[agent]);
    crowd->facing[agent] =
        vec_turn_toward(facing, vec_unit_or(offset, facing), village->widest_turn);
}

static void resolve(Sim *sim)
{
    VillageState *village = sim->state;
    const Crowd *crowd = &sim->crowd;
    for (uint32_t i = 0; i < sim->entry_queue.admitted_count; i++)
        state_machine_start(sim, village, sim->entry_queue.admitted[i]);
    if (sim_is_due(sim, 0, sim->ticks_per_second))
        spatial_hash_refill(&village->citizen_grid, crowd->present, crowd->present_count, 0,
                            village->map->citizens);
    for (uint32_t i = 0; i < crowd->present_count; i++) {
        const uint32_t agent = crowd->present[i];
        Activity *activity = &village->activities[agent];
        if (sim_is_taken(sim, agent)) {
            if (!is_producer(village, agent) && sim_is_due(sim, agent, sim->ticks_per_second))
                needs_update_second(sim, village, agent);
        } else if (is_producer(village, agent)) {
            producer_step(sim, village, agent);
        } else {
            travel_follow(sim, village, agent);
            if (sim->tick >= activity->ends_at)
                state_machine_step(sim, village, agent);
            if (sim->tick > 0 && sim_is_due(sim, agent, sim->ticks_per_second))
                needs_update_second(sim, village, agent);
        }
        if (activity->partner != NO_ONE && !activity->is_walking)
            face_partner(sim, village, agent);
        activity->facing = crowd->facing[agent];
    }
}

static const ModelFigure FIGURES[] = {
    {.kind = "sites"}, {.kind = "circumplex"}, {.kind = "timeline"}, {.kind = "states"}, {0}};

static const char *const UNUSED[] = {"people.goal", "people.traits", "people.route", NULL};

const Model VILLAGE_MODEL = {
    .name = "village",
    .section = &VILLAGE_SECTION,
    .channels = CHANNELS,
    .channel_count = COUNT_OF(CHANNELS),
    .event_kinds = EVENT_KINDS,
    .event_details = EVENT_DETAILS,
    .metrics = VILLAGE_METRICS,
    .unused = UNUSED,
    .figures = FIGURES,
    .view = {SURROUNDINGS_VILLAGE, FURNISHING_MARKET, .water = "village.water"},
    .behaviours = &VILLAGE_HOOKS,
    .check = check,
    .prepare = prepare,
    .release = roaming_release,
    .create = create,
    .decide = travel_decide,
    .resolve = resolve,
    .sample = sample,
    .measure = village_measure,
    .transfer = village_transfer};
