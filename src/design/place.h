// `affectopt place`: from three tables to placed people, their plan and their trace.
#ifndef THRONG_DESIGN_PLACE_H
#define THRONG_DESIGN_PLACE_H

#include "design/trials.h"
#include "placement/problem.h"

typedef enum { PLACE_PEOPLE, PLACE_FROM, PLACE_TO, PLACE_INPUT_COUNT } PlaceInput;

typedef struct {
    const char *paths[PLACE_INPUT_COUNT];
    const char *trace_path, *features_path; // each may be NULL
    Objective objective;
    uint32_t iterations; // 0 for the default
} PlaceRequest;

// In the order of PlaceMethod; ends with NULL.
extern const char *const PLACE_METHOD_NAMES[];

// With several seeds, the trace shows the run with the lowest cost.
MUST_USE bool place_run(const PlaceRequest *request, const TrialsRequest *trials, Report *report,
                        Error *error);

#endif
