// `affectopt place`: from three tables to placed people, their plan and their trace.
#ifndef THRONG_ANALYSIS_OPTIMISER_RUNS_PLACE_H
#define THRONG_ANALYSIS_OPTIMISER_RUNS_PLACE_H

#include "analysis/optimiser_runs/trials.h"
#include "synthesis/placement/problem.h"

typedef enum { PLACE_PEOPLE, PLACE_FROM, PLACE_TO, PLACE_INPUT_COUNT } PlaceInput;

enum { MAX_PLACE_MEBIBYTES = 64 }; // of each input

typedef struct {
    const char *paths[PLACE_INPUT_COUNT];
    const char *trace_path, *features_path; // each may be NULL
    PlacementObjective objective;
    uint32_t iterations; // 0 for the default
} PlaceRequest;

// In the order of PlaceMethod; ends with NULL.
extern const char *const PLACE_METHOD_NAMES[];

// The columns of runs.csv after the seed and the method; ends with NULL.
extern const char *const PLACE_QUANTITIES[];

// Those of a folder that lacks this setting, as one from version 0.2.0 does.
#define PLACE_ACTIVITY_SETTING "activity_weight"
extern const char *const PLACE_FIRST_QUANTITIES[];

// The inputs' copies in a folder of runs.
extern const char *const PLACE_KEPT_NAMES[PLACE_INPUT_COUNT];

#define PERSON_COLUMNS "id", "x", "y", "heading", "posture", "height", "width"
void place_add_person(OutputTable *output_table, const Person *person, Stance stance);

// With several seeds, the trace shows the run with the lowest cost.
MUST_USE bool place_run(const PlaceRequest *request, const TrialsRequest *trials, Report *report,
                        Error *error);

#endif
