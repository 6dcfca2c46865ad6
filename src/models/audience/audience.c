// A seated audience whose gaze, head and face run on timers (AtmosMaker, after Chollet and
// Scherer).
#include "base/ticks.h"
#include "engine/behaviours/hooks.h"
#include "models/audience/state.h"
#include "models/audience/values.h"

static const char *const ACTIONS[] = {"sit", NULL};

// The action, and then a channel for each Part.
enum { ACTION, FIRST_PART };
static const Channel CHANNELS[] = {
    [ACTION] = {"action", "", "what the agent is doing now", CHANNEL_NAMED, ACTIONS},
    [FIRST_PART +
        GAZE] = {"gaze_away", "", "1 while looking away from the speaker", CHANNEL_WHOLE, NULL},
    [FIRST_PART + HEAD] = {"head", "", "the head's movement", CHANNEL_NAMED, HEAD_NAMES},
    [FIRST_PART + FACE] = {"face", "", "the facial expression", CHANNEL_NAMED, FACE_NAMES},
    [FIRST_PART + LEAN] = {"lean", "", "from -1, back, to 1, forward", CHANNEL_REAL, NULL},
    [FIRST_PART + OPENNESS] = {"openness", "", "of the posture, from -1, closed, to 1, open",
                               CHANNEL_REAL, NULL}};

static const char *const EVENT_KINDS[] = {"cue", "asked", "achieved", NULL};

static bool find_behaviour(const Scenario *scenario, const Attitudes *attitudes, const char *key,
                           const char *name, MemberBehaviour *behaviour, Error *error)
{
    uint32_t index = 0;
    if (!attitudes_find(attitudes, name, &index, error))
        return scenario_fail_at(scenario, "audience", key, error);
    *behaviour = attitudes->items[index].behaviour;
    return true;
}

static void refine(const AudienceSettings *settings, MemberBehaviour *behaviour)
{
    const struct {
        BehaviourParameter parameter;
        double value;
    } given[] = {{SET_VALENCE, settings->valence},      {SET_AROUSAL, settings->arousal},
                 {SET_GAZE_AWAY, settings->gaze_away},  {SET_LEAN, settings->lean},
                 {SET_OPENNESS, settings->openness},    {SET_HEAD_SHARE, settings->head_share},
                 {SET_FACE_SHARE, settings->face_share}};
    for (size_t i = 0; i < COUNT_OF(given); i++) {
        if (!isnan(given[i].value))
            behaviour_set(behaviour, given[i].parameter, given[i].value);
    }
}

static bool prepare(Scenario *scenario, Error *error)
{
    const AudienceSettings *settings = scenario->model_settings;
    AudienceMap *map = scenario->model_map = POOL_NEW(&scenario->pool, AudienceMap, 1);
    if (!attitudes_prepare(scenario, &map->attitudes, error) ||
        !find_behaviour(scenario, &map->attitudes, "attitude", settings->attitude, &map->shown,
                        error) ||
        !find_behaviour(scenario, &map->attitudes, "others", settings->others, &map->others, error))
        return false;
    refine(settings, &map->shown);
    return seats_prepare(scenario, &map->seating, error) &&
           timeline_prepare(scenario, &map->attitudes, &map->seating, &map->timeline, error);
}

static void place_visitor(const Scenario *scenario, Vec2 *position, Vec2 *facing)
{
    const AudienceMap *map = scenario->model_map;
    *position = map->seating.speaker;
    *facing = (Vec2){0, 0};
    for (uint32_t member = 0; member < scenario->people.count; member++)
        *facing = vec_add(*facing, vec_sub(map->seating.seats[member].at, *position));
}

static bool read_cues(const Scenario *scenario, const Table *table, const void **cues, Pool *pool,
                      Error *error)
{
    const AudienceMap *map = scenario->model_map;
    return timeline_read_live(&map->timeline, &map->attitudes, scenario->run.dt, table, cues, pool,
                              error);
}

static const char *const *list_attitudes(const Scenario *scenario, Pool *pool)
{
    const AudienceMap *map = scenario->model_map;
    const char **names = POOL_NEW(pool, const char *, map->attitudes.count + 1);
    for (uint32_t i = 0; i < map->attitudes.count; i++)
        names[i] = map->attitudes.items[i].name;
    return names;
}

static void seat_members(Sim *sim, const Audience *audience)
{
    enum { ROW, COLUMN, SHOWS_ATTITUDE, COLUMN_COUNT };
    static const char *const NAMES[COLUMN_COUNT] = {"row", "column", "shows_attitude"};
    const Seating *seating = &audience->map->seating;
    const size_t count = sim->crowd.count;
    double *values = POOL_NEW(&sim->pool, double, COLUMN_COUNT *count);
    for (size_t member = 0; member < count; member++) {
        const Seat *seat = &seating->seats[member];
        sim->crowd.position[member] = seat->at;
        sim->crowd.facing[member] = vec_unit_or(vec_sub(seating->speaker, seat->at), (Vec2){0, -1});
        values[ROW * count + member] = seat->row;
        values[COLUMN * count + member] = seat->column;
        values[SHOWS_ATTITUDE * count + member] = audience->members[member].is_showing;
    }
    for (size_t column = 0; column < COLUMN_COUNT; column++)
        sim_add_column(sim, (AgentColumn){NAMES[column], values + column * count, 1});
}

static bool create(Sim *sim, Error *error)
{
    (void)error;
    const AudienceSettings *settings = sim->scenario->model_settings;
    const double dt = sim->scenario->run.dt;
    const uint32_t count = sim->crowd.count;
    // A step to play and a step to rest.
    const uint32_t period =
        max_u32((uint32_t)seconds_to_ticks(settings->period, dt, TICK_NEAREST), 2);
    Pool *pool = &sim->pool;
    Audience *audience = sim->state = POOL_NEW(pool, Audience, 1);
    *audience = (Audience){
        .map = sim->scenario->model_map,
        .period = period,
        .threshold = max_u32((uint32_t)seconds_to_ticks(settings->threshold, dt, TICK_NEAREST), 1),
        .members = POOL_NEW(pool, AudienceMember, count),
        .timers = POOL_NEW(pool, MemberTimers, count),
        .wheel = wheel_create(count, period, pool),
        .due = POOL_NEW(pool, uint32_t, count),
        .keys = POOL_NEW(pool, uint64_t, count),
        .onsets = POOL_NEW(pool, uint64_t, (size_t)BEHAVIOUR_COUNT * period),
        .action = POOL_NEW(pool, uint8_t, count),
        .gaze_away = POOL_NEW(pool, int32_t, count),
        .named = {[HEAD] = POOL_NEW(pool, uint8_t, count), [FACE] = POOL_NEW(pool, uint8_t, count)},
        .posture = {
            [LEAN] = POOL_NEW(pool, float, count), [OPENNESS] = POOL_NEW(pool, float, count)}};
    cues_assign_behaviours(sim, audience);
    habits_draw(sim, audience);
    seat_members(sim, audience);
    return true;
}

static void resolve(Sim *sim)
{
    Audience *audience = sim->state;
    cues_play(sim, audience);
    if (sim->tick == 0)
        timers_start(sim, audience);
    timers_fire(audience, sim->tick);
    if (sim->tick == sim->last_tick)
        metrics_close(sim, audience);
}

static const void *sample(const Sim *sim, size_t channel)
{
    const Audience *audience = sim->state;
    const uint32_t count = sim->crowd.count;
    if (channel == ACTION)
        return audience->action;
    const size_t part = channel - FIRST_PART;
    if (part == GAZE) {
        for (uint32_t member = 0; member < count; member++)
            audience->gaze_away[member] = audience->timers[member].tracks[GAZE].shows != SHOWS_NONE;
        return audience->gaze_away;
    }
    if (part <= FACE) {
        for (uint32_t member = 0; member < count; member++)
            audience->named[part][member] = (uint8_t)audience->timers[member].tracks[part].shows;
        return audience->named[part];
    }
    for (uint32_t member = 0; member < count; member++)
        audience->posture[part][member] =
            (float)ramp_at(&audience->members[member].target.ramps[part], sim->tick);
    for (uint32_t member = 0; audience->habit[part] != NULL && member < count; member++)
        audience->posture[part][member] += audience->habit[part][member];
    return audience->posture[part];
}

static const ModelFigure FIGURES[] = {
    {.kind = "raster"}, {.kind = "audience_means"}, {.kind = "shares"}, {0}};

static const char *const UNUSED[] = {
    "world.waypoints",   "world.waypoint_count", "world.stop_share",
    "crowd.speed",       "crowd.speed_sd",       "motion",
    "people.goal",       "people.speed",         "people.traits",
    "people.route",      "people.radius",        "people.reaction",
    "crowd.populations", "world.places",         NULL};

static const char *const CONSTANTS[] = {"row", "column", "shows_attitude", NULL};

static const BehaviourHooks HOOKS = {
    .timeline = "audience.timeline", .constants = CONSTANTS, .base_pose = "sit"};

const Model AUDIENCE_MODEL = {
    .name = "audience",
    .section = &AUDIENCE_SECTION,
    .channels = CHANNELS,
    .channel_count = COUNT_OF(CHANNELS),
    .event_kinds = EVENT_KINDS,
    .event_details = PARAMETER_NAMES,
    .metrics = AUDIENCE_METRICS,
    .unused = UNUSED,
    .figures = FIGURES,
    .view = {SURROUNDINGS_ROOM, FURNISHING_AUDITORIUM, .first_view = FIRST_VIEW_FACES},
    .behaviours = &HOOKS,
    .is_seated = true,
    .check = seats_check,
    .make_floor = room_make,
    .prepare = prepare,
    .place_visitor = place_visitor,
    .read_cues = read_cues,
    .attitudes = list_attitudes,
    .create = create,
    .resolve = resolve,
    .sample = sample,
    .measure = metrics_measure,
    .transfer = audience_transfer};
