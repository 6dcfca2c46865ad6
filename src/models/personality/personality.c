// The crowd of Pascoli, Buttussi, Schekotihin and Chittaro (2025), doi:10.1109/TVCG.2025.3543740.
#include "models/personality/state.h"
#include "models/roaming.h"

#define EXPRESSION_NAMES                                                                           \
    "looking", "searching_pockets", "waving", "texting", "agreeing", "angry", "sad", "happy"

static const char *const ACTIONS[] = {"walk", "idle", EXPRESSION_NAMES, NULL};

static const char *const EVENT_KINDS[] = {"choose",  "pass", "stop",    "give_up", "express",
                                          "attempt", "form", "disband", NULL};

static const char *const EVENT_DETAILS[] = {"none",      "greedy",         "random",
                                            SHAPE_NAMES, EXPRESSION_NAMES, NULL};

enum { CHANNEL_ACTION, CHANNEL_GROUP };

static const Channel CHANNELS[] = {
    [CHANNEL_ACTION] = {"action", "", "walking, idling, or the trait being expressed",
                        CHANNEL_NAMED, ACTIONS},
    [CHANNEL_GROUP] = {"group", "", "the group's number, in order of forming; -1 when alone",
                       CHANNEL_WHOLE, NULL},
};

static bool check(const Scenario *scenario, Error *error)
{
    const PersonalitySettings *settings = scenario->model_settings;
    if (!method_is_valid(settings->clustering)) {
        error_set(error, FAULT_DATA, "Ward's linkage has no meaning with manhattan; change either");
        return scenario_fail_at(scenario, "personality", "similarity", error);
    }
    return interval_check(scenario, settings->stop, "stop_min", error) &&
           interval_check(scenario, settings->grouping, "grouping_min", error) &&
           interval_check(scenario, settings->cohesion, "cohesion_min", error) &&
           interval_check(scenario, settings->expressing, "expression_min", error);
}

static void note_missing_traits(Scenario *scenario)
{
    const People *people = &scenario->people;
    uint64_t given = 0;
    for (int trait = 0; trait < TRAIT_COUNT; trait++) {
        for (uint32_t agent = 0; people->traits[trait] != NULL && agent < people->count; agent++)
            given += isnan(people->traits[trait][agent]) ? 0 : 1;
    }
    const uint64_t missing = (uint64_t)people->count * TRAIT_COUNT - given;
    if (given > 0 && missing > 0 && scenario->populations.count == 0)
        text_print(&scenario->notes,
                   "%s: %ju of the scores O, C, E, A and N are missing; they are drawn uniformly\n",
                   people->file, (uintmax_t)missing);
}

static void note_missing_stops(Scenario *scenario, const Waypoints *waypoints)
{
    bool has_stop = false;
    for (size_t i = 0; i < waypoints->list.count; i++)
        has_stop |= waypoints->list.items[i].is_stop;
    if (!has_stop && scenario->world_settings.waypoints != NULL)
        text_print(&scenario->notes,
                   "%s: no waypoint is of the kind `stop`, so nobody idles or forms a group\n",
                   scenario->world_settings.waypoints);
}

static bool prepare(Scenario *scenario, Error *error)
{
    Waypoints *waypoints = scenario->model_map = POOL_NEW(&scenario->pool, Waypoints, 1);
    if (!roaming_prepare(scenario, waypoints, error))
        return false;
    note_missing_stops(scenario, waypoints);
    note_missing_traits(scenario);
    return true;
}

static bool prepare_basic(Scenario *scenario, Error *error)
{
    PersonalitySettings *settings = scenario->model_settings;
    settings->formations = settings->exploration = settings->expression = false;
    return prepare(scenario, error);
}

static void assign_traits(Sim *sim, PersonalityState *personality)
{
    const People *people = &sim->scenario->people;
    personality->traits = POOL_NEW(&sim->pool, double, (size_t)people->count *TRAIT_COUNT);
    for (uint32_t agent = 0; agent < people->count; agent++) {
        Random random = sim_random(sim, agent, DRAW_TRAITS);
        for (size_t trait = 0; trait < TRAIT_COUNT; trait++) {
            const double drawn = random_uniform(&random);
            const double given = people->traits[trait] != NULL ? people->traits[trait][agent] : NAN;
            personality->traits[(size_t)agent * TRAIT_COUNT + trait] = isnan(given) ? drawn : given;
        }
    }
    for (size_t trait = 0; trait < TRAIT_COUNT; trait++)
        sim_add_column(sim,
                       (AgentColumn){TRAIT_NAMES[trait], personality->traits + trait, TRAIT_COUNT});
}

static bool create(Sim *sim, Error *error)
{
    const Scenario *scenario = sim->scenario;
    const People *people = &scenario->people;
    if (!roaming_spawn(sim, roaming_can_reach, error))
        return false;
    PersonalityState *personality = sim->state = POOL_NEW(&sim->pool, PersonalityState, 1);
    personality->settings = scenario->model_settings;
    personality->waypoints = scenario->model_map;
    personality->people = POOL_NEW(&sim->pool, PersonalityAgent, people->count);
    personality->action = POOL_NEW(&sim->pool, uint8_t, people->count);
    if (sim->reaction_ticks != NULL)
        personality->shown_action = POOL_NEW(&sim->pool, uint8_t, people->count);
    assign_traits(sim, personality);
    choice_start(sim, personality);
    groups_start(sim, personality);
    memory_start(sim, personality);
    travel_start(sim, personality);
    return true;
}

static Vec2 lone_velocity(const Sim *sim, const PathContext *path_context, uint32_t agent,
                          PersonalityAgent *person)
{
    if (person->needs_route)
        route_to_point(&sim->routes[agent], path_context, sim->crowd.position[agent], person->spot);
    person->needs_route = false;
    return sim_follow_route(sim, path_context, agent, (float)sim->speed[agent]);
}

static void decide(Sim *sim, Range range)
{
    const PersonalityState *personality = sim->state;
    const PathContext path_context = sim_path_context(sim, range.worker);
    const uint32_t *present = sim->crowd.present;
    const uint8_t *action = personality->action;
    Vec2 *preferred = sim->crowd.preferred;
    for (uint32_t i = range.begin; i < range.end; i++) {
        const uint32_t agent = present[i];
        PersonalityAgent *person = &personality->people[agent];
        if (action[agent] != ACTION_WALK)
            preferred[agent] = (Vec2){0, 0};
        else if (person->group != ALONE)
            preferred[agent] = group_member_velocity(sim, &path_context, agent);
        else
            preferred[agent] = lone_velocity(sim, &path_context, agent, person);
    }
}

static void tally_last_step(const Sim *sim, PersonalityState *personality)
{
    const Crowd *crowd = &sim->crowd;
    uint32_t grouped = 0;
    uint32_t idle = 0;
    double walking_speed = personality->tally.walking_speed;
    for (uint32_t i = 0; i < crowd->present_count; i++) {
        const uint32_t agent = crowd->present[i];
        grouped += crowd->group[agent] != NO_GROUP;
        if (personality->action[agent] == ACTION_WALK &&
            !(crowd->holds_any && crowd->is_held[agent]))
            walking_speed += vec_length(crowd->velocity[agent]);
        else
            idle++;
    }
    personality->tally.grouped_steps += grouped;
    personality->tally.idle_steps += idle;
    personality->tally.walking_speed = walking_speed;
}

static void resolve(Sim *sim)
{
    PersonalityState *personality = sim->state;
    if (sim->tick > 0)
        tally_last_step(sim, personality);
    travel_resolve(sim, personality);
    groups_resolve(sim, personality);
}

static const void *sample(const Sim *sim, size_t channel)
{
    const PersonalityState *personality = sim->state;
    if (channel != CHANNEL_ACTION)
        return sim->crowd.group;
    if (sim->reaction_ticks == NULL)
        return personality->action;
    for (uint32_t agent = 0; agent < sim->crowd.count; agent++)
        personality->shown_action[agent] =
            sim_is_reacting(sim, agent) ? ACTION_IDLE : personality->action[agent];
    return personality->shown_action;
}

static const ModelFigure FIGURES[] = {
    {.kind = "waypoints"}, {.kind = "decay"}, {.kind = "formations"}, {.kind = "expressions"}, {0}};

static const char *const UNUSED[] = {"people.goal", "people.route", NULL};

#define DESCRIBE(model_name, prepare_model)                                                        \
    {                                                                                              \
        .name = (model_name), .section = &PERSONALITY_SECTION, .channels = CHANNELS,               \
        .channel_count = COUNT_OF(CHANNELS), .event_kinds = EVENT_KINDS,                           \
        .event_details = EVENT_DETAILS, .metrics = PERSONALITY_METRICS, .unused = UNUSED,          \
        .figures = FIGURES, .view = {.surroundings = SURROUNDINGS_TOWN},                           \
        .behaviours = &PERSONALITY_HOOKS, .check = check, .prepare = (prepare_model),              \
        .release = roaming_release, .create = create, .decide = decide, .resolve = resolve,        \
        .sample = sample, .measure = personality_measure, .transfer = personality_transfer         \
    }

const Model PERSONALITY_MODEL = DESCRIBE("personality", prepare);
const Model BASIC_MODEL = DESCRIBE("basic", prepare_basic);
