// What rules see of a run, and may do to it. The simulation fills this in once.
#ifndef THRONG_ENGINE_BEHAVIOURS_STAGE_H
#define THRONG_ENGINE_BEHAVIOURS_STAGE_H

#include "engine/behaviours/hooks.h"
#include "engine/locomotion/crowd.h"
#include "engine/navigation/route.h"
#include "io/trace/trace.h"

#define NO_OBSERVER UINT32_MAX

typedef struct {
    struct Sim *sim;
    const BehaviourHooks *hooks;
    Crowd *crowd;
    const Roadmap *map;
    PathContext paths; // for work on one thread
    const double *speed;
    const bool *is_leaving;
    uint32_t observer; // an agent, or NO_OBSERVER
    uint64_t seed;
    uint32_t purpose; // of the rules' random streams
    double dt;
    const int32_t *ids;
    const uint32_t *population;   // by agent, or NULL
    const AgentColumn *rows;      // of seats
    const AgentColumn *constants; // as the book's `constant_names`
    const Channel *channels;      // the model's
    size_t channel_count;
    double (*engine_value)(const struct Sim *sim, size_t channel, uint32_t agent); // of later ones
    const void *(*sample)(const struct Sim *sim, size_t channel);
    bool (*is_reacting)(const struct Sim *sim, uint32_t agent);
    void (*emit)(struct Sim *sim, Event event, const uint32_t *agents, uint32_t count);
    void (*remove)(struct Sim *sim, uint32_t agent);
} RuleStage;

// As sim_seconds.
static inline double stage_seconds(const RuleStage *stage, double ticks)
{
    return round(ticks * stage->dt * 1e9) / 1e9;
}

#endif
