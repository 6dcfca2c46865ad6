// People stroll about, and a rumour passes from those who know it to those who come near.
// docs/new-model.md walks through this file. Its default values are assumed.
#include "engine/sim/spawn.h"

typedef struct {
    double earshot, rate;
} RumourSettings;

static const Key KEYS[] = {
    {"earshot", KEY_REAL, offsetof(RumourSettings, earshot), "1.5", 0, 50, "m",
     .help = "how near someone who knows must be"},
    {"rate", KEY_REAL, offsetof(RumourSettings, rate), "0.3", 0, 1, "1/s",
     .help = "the chance of hearing the rumour in each second within earshot"},
};

static const Section SECTION = {"rumour", KEYS, COUNT_OF(KEYS), sizeof(RumourSettings)};

enum { ACTION, NEWS };
enum { UNAWARE, KNOWS };
static const Channel CHANNELS[] = {
    [ACTION] = {"action", "", "always walk", CHANNEL_NAMED, (const char *const[]){"walk", NULL}},
    [NEWS] = {"news", "", "whether the agent has heard the rumour", CHANNEL_NAMED,
              (const char *const[]){"unaware", "knows", NULL}},
};

static const MetricInfo METRICS[] = {
    {"informed_share", "Informed", "share",
     "The share of the crowd who know the rumour at the end."},
    {0},
};

static const ModelFigure FIGURES[] = {{"channel", "news"}, {0}};

// Each use of chance has a random stream of its own.
enum { DRAW_GOAL = DRAW_MODEL, DRAW_HEARING };

typedef struct {
    uint8_t *action, *news; // by agent
    uint32_t *knowers;      // in the order in which they heard
    uint32_t knower_count;
} RumourState;

static void tell(Sim *sim, uint32_t agent)
{
    RumourState *rumour = sim->state;
    rumour->news[agent] = KNOWS;
    rumour->knowers[rumour->knower_count++] = agent;
    sim_emit(sim, (Event){.place = NOWHERE}, &agent, 1);
}

// Someone who draws a point that is off the floor stays put, and draws again at the next step.
static void choose_goal(Sim *sim, uint32_t agent)
{
    const World *world = &sim->scenario->world;
    const Vec2 size = vec_sub(world->floor.high, world->floor.low);
    const Vec2 here = sim->crowd.position[agent];
    const PathContext paths = sim_path_context(sim, 0);
    Random random = sim_random(sim, agent, DRAW_GOAL);
    Vec2 goal = world->floor.low;
    goal.x += size.x * (float)random_uniform(&random);
    goal.y += size.y * (float)random_uniform(&random);
    if (!roadmap_fits(&world->roadmap, goal) ||
        !route_to_point(&sim->routes[agent], &paths, here, goal))
        route_to_point(&sim->routes[agent], &paths, here, here);
}

static bool create(Sim *sim, Error *error)
{
    const uint32_t count = sim->crowd.count;
    RumourState *rumour = sim->state = POOL_NEW(&sim->pool, RumourState, 1);
    rumour->action = POOL_NEW(&sim->pool, uint8_t, count);
    rumour->news = POOL_NEW(&sim->pool, uint8_t, count);
    rumour->knowers = POOL_NEW(&sim->pool, uint32_t, count);
    if (!spawn_crowd(sim, (SpawnArea){&sim->scenario->world.floor, .name = "the floor"}, error))
        return false;
    for (uint32_t agent = 0; agent < count; agent++)
        choose_goal(sim, agent);
    tell(sim, 0);
    return true;
}

static void decide(Sim *sim, Range range)
{
    const PathContext paths = sim_path_context(sim, range.worker);
    for (uint32_t i = range.begin; i < range.end; i++) {
        const uint32_t agent = sim->crowd.present[i];
        sim->crowd.preferred[agent] =
            sim_follow_route(sim, &paths, agent, (float)sim->speed[agent]);
    }
}

// Trying every knower is plain, and quick enough for some hundreds of people.
static bool is_within_earshot(const Sim *sim, uint32_t agent, uint32_t knower_count)
{
    const RumourSettings *settings = sim->scenario->model_settings;
    const RumourState *rumour = sim->state;
    const Vec2 *position = sim->crowd.position;
    for (uint32_t k = 0; k < knower_count; k++) {
        if (vec_distance(position[agent], position[rumour->knowers[k]]) <= settings->earshot)
            return true;
    }
    return false;
}

static void resolve(Sim *sim)
{
    const RumourSettings *settings = sim->scenario->model_settings;
    const RumourState *rumour = sim->state;
    const uint32_t knew_before = rumour->knower_count;
    for (uint32_t i = 0; i < sim->crowd.present_count; i++) {
        const uint32_t agent = sim->crowd.present[i];
        if (vec_distance(sim->crowd.position[agent], sim->routes[agent].goal) < 0.5F)
            choose_goal(sim, agent);
        Random random = sim_random(sim, agent, DRAW_HEARING);
        if (rumour->news[agent] == UNAWARE && is_within_earshot(sim, agent, knew_before) &&
            random_uniform(&random) < settings->rate * sim->dt)
            tell(sim, agent);
    }
}

static const void *sample(const Sim *sim, size_t channel)
{
    const RumourState *rumour = sim->state;
    return channel == ACTION ? rumour->action : rumour->news;
}

static void measure(const Sim *sim, double *values)
{
    const RumourState *rumour = sim->state;
    values[0] = (double)rumour->knower_count / sim->crowd.count;
}

// The crowd and its routes are Throng's to save, and `action` never changes.
static void transfer(Sim *sim, StateStream *stream)
{
    RumourState *rumour = sim->state;
    STATE_ARRAY(stream, rumour->news, sim->crowd.count);
    STATE_ARRAY(stream, rumour->knowers, sim->crowd.count);
    STATE_VALUE(stream, rumour->knower_count);
}

const Model RUMOUR_MODEL = {
    .name = "rumour",
    .section = &SECTION,
    .channels = CHANNELS,
    .channel_count = COUNT_OF(CHANNELS),
    .event_kinds = (const char *const[]){"hear", NULL},
    .event_details = (const char *const[]){"none", NULL},
    .metrics = METRICS,
    .figures = FIGURES,
    .view = {.surroundings = SURROUNDINGS_TOWN},
    .create = create,
    .decide = decide,
    .resolve = resolve,
    .sample = sample,
    .measure = measure,
    .transfer = transfer,
};
