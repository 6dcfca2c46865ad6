// A behaviour model is one constant descriptor.
#ifndef THRONG_ENGINE_SIM_MODEL_H
#define THRONG_ENGINE_SIM_MODEL_H

#include "base/config/key.h"
#include "base/parallel.h"
#include "base/state_stream.h"
#include "base/vec2.h"
#include "engine/behaviours/hooks.h"
#include "engine/sim/metric_info.h"
#include "io/table/table.h"
#include "io/trace/view_hints.h"

// The first values of the channel `action`, and the first of the event details, in a model that
// walks.
enum { ACTION_WALK, ACTION_IDLE, FIRST_OWN_ACTION };
enum { DETAIL_NONE, FIRST_OWN_DETAIL };

// A figure that `statsreport figures` draws of a trace. analysis/figures/trace/registry.c lists the
// kinds. The kind "channel" draws any channel over time, so a new model needs no drawing code of
// its own.
typedef struct {
    const char *kind;    // NULL ends a list
    const char *channel; // for the kind "channel"
} ModelFigure;

typedef struct {
    const char *name;
    const Section *section;  // its own settings
    const Channel *channels; // beside `heading`; the first is `action`
    size_t channel_count;
    const char *const *event_kinds, *const *event_details; // each ends with NULL
    const MetricInfo *metrics;
    // Those added since version 0.2.0, or NULL. They stay out of the state hash and of edition 1.
    const MetricInfo *later_metrics;
    const MetricFamily *named_metrics; // those whose names come from its inputs, or NULL
    const ModelFigure *figures;        // beside those of any crowd; may be NULL
    ViewHints view;
    // What it offers the rules of crowd.behaviours: see engine/behaviours/hooks.h. May be NULL.
    const struct BehaviourHooks *behaviours;
    // Shared inputs that have no effect on it, so that a user who gives one is told: "SECTION.KEY",
    // a whole "SECTION", or "people." and then goal, speed, traits, route, radius, reaction, spawn
    // or rate, for the tables of people and of populations alike. Ends with NULL, or is NULL.
    const char *const *unused;
    bool sizes_crowd; // `prepare` calls scenario_size_crowd, and [crowd] has no say in the number
    // Nobody moves, so a step is `resolve` alone. `create` sets the facings, and `decide` is NULL.
    bool is_seated;

    // Checks its settings against each other, before any map exists. May be NULL.
    bool (*check)(const Scenario *scenario, Error *error);
    // Adds the WKT of a floor, when world.geometry is not set. NULL if the model needs that key.
    bool (*make_floor)(const Scenario *scenario, Text *wkt, Error *error);
    // Builds `scenario->model_map`: whatever no seed changes. May be NULL.
    bool (*prepare)(Scenario *scenario, Error *error);
    // Frees what `prepare` made outside the scenario's pool, even after a failure. May be NULL.
    void (*release)(Scenario *scenario);
    // Shortens a trace's lists of names to those that this scenario can use. May be NULL.
    void (*narrow_names)(const Scenario *scenario, Channel *channels,
                         const char *const **event_kinds);
    // Where a visitor starts, unless the scenario says. NULL leaves that to the engine.
    void (*place_visitor)(const Scenario *scenario, Vec2 *position, Vec2 *facing);
    // Reads the rows of a live session's timeline that are its own, and points `cues[row]` at what
    // it makes of each. `resolve` finds them in `sim->cues` when they are due. May be NULL.
    bool (*read_cues)(const Scenario *scenario, const Table *table, const void **cues, Pool *pool,
                      Error *error);
    // The names that such a row's `attitude` takes, ending with NULL. May be NULL.
    const char *const *(*attitudes)(const Scenario *scenario, Pool *pool);
    // Places the crowd, and builds `sim->state` in the sim's pool.
    bool (*create)(Sim *sim, Error *error);
    // Follows a change to the start of someone who has yet to enter. Returns false if there is no
    // way from there. May be NULL.
    bool (*move_start)(Sim *sim, uint32_t agent);
    // Sets the preferred velocities of part of `crowd.present`. Runs in parallel, so it may write
    // only to those agents' rows.
    void (*decide)(Sim *sim, Range range);
    // Runs alone, at time 0 and after each move: timers, events, and all that joins agents.
    void (*resolve)(Sim *sim);
    // A channel's current values, by agent. They may be worked out on demand.
    const void *(*sample)(const Sim *sim, size_t channel);
    // Fills a value for each of `metrics`; NAN means undefined.
    void (*measure)(const Sim *sim, double *values);
    void (*measure_later)(const Sim *sim, double *values); // the same for `later_metrics`
    // Saves or restores all of `sim->state` that a step can change. Restoring follows `create` and
    // the `resolve` of time 0. If it is NULL, a run that was stopped starts again.
    void (*transfer)(Sim *sim, StateStream *stream);
} Model;

// Never NULL.
static inline const BehaviourHooks *model_hooks(const Model *model)
{
    static const BehaviourHooks NONE = {0};
    return model->behaviours != NULL ? model->behaviours : &NONE;
}

#endif
