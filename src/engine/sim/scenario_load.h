// From settings to a scenario: checks them, reads the inputs, and prepares all that no seed
// changes.
#ifndef THRONG_ENGINE_SIM_SCENARIO_LOAD_H
#define THRONG_ENGINE_SIM_SCENARIO_LOAD_H

#include "engine/sim/scenario.h"

typedef struct {
    const Settings *settings;   // must outlast the scenario
    const Model *const *models; // ends with NULL
    const TraceHeader *stored;  // take the input files from this trace; NULL reads them from disk
    uint32_t threads;
    Progress progress;     // of mapping the floor, which takes seconds on the largest plans
    const Scenario *donor; // lends its roadmap if the floor and radius are the same; or NULL
    bool settings_only;    // check the settings, and prepare nothing
    bool is_live;          // the settings may have visitor.live, though they are of no trace
} ScenarioSource;

// The scenario needs scenario_free even after a failure.
MUST_USE bool scenario_load(Scenario *scenario, ScenarioSource source, Error *error);

#endif
