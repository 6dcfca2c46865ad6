// The changing state of one run, and the step that advances it.
#ifndef THRONG_ENGINE_SIM_SIM_H
#define THRONG_ENGINE_SIM_SIM_H

#include "base/random.h"
#include "engine/navigation/route.h"
#include "engine/sim/draws.h"
#include "engine/sim/entry_queue.h"
#include "engine/sim/run_measures.h"
#include "engine/sim/visitor_state.h"

typedef enum { STATUS_RUNNING, STATUS_FINISHED, STATUS_TIMEOUT, STATUS_STALLED } RunStatus;
extern const char *const STATUS_NAMES[];

enum { MAX_AGENT_COLUMNS = 32 };

typedef struct {
    uint64_t seed;
    Kernel kernel;
    uint32_t threads;
} SimOptions;

struct Sim {
    const Scenario *scenario;
    SimOptions options;
    uint32_t tick, last_tick;
    uint32_t ticks_per_second; // at least 1
    float dt;
    RunStatus status; // a model may set it to end the run
    Text message;     // about how the run ended, if that needs saying
    Crowd crowd;
    Motion *motion; // NULL for a seated model, like `speed`
    EntryQueue entry_queue;
    RunMeasures run_measures;
    double *speed;               // preferred, by agent
    uint32_t *reaction_ticks;    // by agent; NULL if nobody has a reaction time
    uint32_t reactions_end;      // the tick from which nobody on the floor is reacting
    OtherStart other_start;      // for the entry queue, from spawn_crowd
    const EdgeGrid *narrow_gaps; // the walls, if any body is wider than paths allow for
    Route *routes;               // by agent
    PathSearch *searches;        // by worker
    Vec2 *steered; // by agent: a preferred velocity from outside, or NAN; NULL until there is one
    bool *is_leaving; // gone from the next step on
    uint32_t leaving_count;
    struct RulePlayer *player;   // NULL without rules, like `is_taken`
    bool *is_taken;              // by agent: a rule moves it, or has led it off the floor
    VisitorState *visitor;       // NULL without one
    LIST(const TutorCue *) cues; // of the current tick
    size_t next_cue;             // of the scenario's stored ones
    AgentColumn columns[MAX_AGENT_COLUMNS]; // the agents' constants
    size_t column_count;
    LIST(Event) events; // of the current tick
    uint64_t agent_steps, nearest_samples;
    double nearest_sum;
    void *state; // the model's
    Pool pool;
};

// The sim needs sim_free even after a failure. The scenario must outlast it, and is only read.
MUST_USE bool sim_start(Sim *sim, const Scenario *scenario, SimOptions options, Error *error);
void sim_step(Sim *sim);
void sim_free(Sim *sim);

// What a live session brings to a step. The cues must last as long as the sim.
typedef struct {
    VisitorPose pose;
    const TutorCue *const *cues;
    size_t cue_count;
    bool is_last;
} LiveInput;

void sim_step_live(Sim *sim, const LiveInput *input);

// Where the scenario has its visitor at the next step.
VisitorPose sim_next_visitor_pose(const Sim *sim);

// A participant is not turned out when a model has nothing more to do, so in a live session a model
// sets its `status` only at the last tick.
static inline bool sim_must_go_on(const Sim *sim)
{
    return sim->scenario->visitor_settings.live && sim->tick < sim->last_tick;
}

// A summary's metrics are these, with the model's between them.
extern const MetricInfo SIZE_METRICS[], MOTION_METRICS[];

// The caller frees `metrics.items`.
Summary sim_summarise(const Sim *sim);

// Seconds, as the nearest decimal of nine places, so that three steps of 0.1 s give 0.3.
double sim_seconds(const Sim *sim, double ticks);

// The stream of this entity and purpose for the current tick. Ask once a tick: it starts afresh.
static inline Random sim_random(const Sim *sim, uint32_t entity, uint32_t purpose)
{
    Random random = random_stream(sim->options.seed, entity, purpose);
    random.drawn = (uint64_t)sim->tick << 32;
    return random;
}

// True once in every `ticks` for each entity, with the entities spread over the ticks.
static inline bool sim_is_due(const Sim *sim, uint32_t entity, uint32_t ticks)
{
    return (sim->tick + entity) % ticks == 0;
}

// Whether the agent's reaction time, which counts from when it enters, is not yet over.
static inline bool sim_is_reacting(const Sim *sim, uint32_t agent)
{
    return sim->reaction_ticks != NULL && sim->reaction_ticks[agent] > 0 &&
           sim->tick <
               (uint64_t)entry_queue_tick(&sim->entry_queue, agent) + sim->reaction_ticks[agent];
}

static inline bool sim_is_taken(const Sim *sim, uint32_t agent)
{
    return sim->is_taken != NULL && sim->is_taken[agent];
}

// The values of one of the model's channels, by agent, with the rules that play shown in `action`.
const void *sim_sample(const Sim *sim, size_t channel);

// The share of its free speed that someone makes who walks from a point in a direction.
static inline float sim_slope_factor(const Sim *sim, Vec2 at, Vec2 direction)
{
    const SlopedGround *ground = sim->scenario->world.roadmap.ground;
    return ground != NULL ? ground_speed_factor(ground, at, direction) : 1;
}

// A path context for one walker. `worker` is 0 outside parallel code.
PathContext sim_path_context(const Sim *sim, uint32_t worker);

void sim_review_route(const Sim *sim, const PathContext *path_context, uint32_t agent, float speed);

// The preferred velocity of an agent that follows its route, which is checked once a second.
static inline Vec2 sim_follow_route(const Sim *sim, const PathContext *path_context, uint32_t agent,
                                    float speed)
{
    if (sim_is_due(sim, agent, sim->ticks_per_second))
        sim_review_route(sim, path_context, agent, speed);
    return route_steer(&sim->routes[agent], path_context, sim->crowd.position[agent], speed);
}

// Sets the preferred velocities of part of `crowd.present` in the same way, at their own speeds.
void sim_follow_routes(const Sim *sim, const PathContext *path_context, Range present);

// Records an event now. Its `time` and `agents` are filled in here.
void sim_emit(Sim *sim, Event event, const uint32_t *agents, uint32_t count);

// Overrides the preferred velocity that the model gives an agent, until `velocity` is NULL.
void sim_steer(Sim *sim, uint32_t agent, const Vec2 *velocity);

void sim_remove(Sim *sim, uint32_t agent);

// The column's values must last as long as the sim.
void sim_add_column(Sim *sim, AgentColumn column);

#endif
