// The measures of `statsreport measure`, applied to every step of a run.
#ifndef THRONG_ENGINE_SIM_RUN_MEASURES_H
#define THRONG_ENGINE_SIM_RUN_MEASURES_H

#include "engine/sim/scenario.h"

// Reads the areas and lines into `scenario->flow_meter` and `scenario->named_polylines`.
MUST_USE bool run_measures_prepare(Scenario *scenario, Error *error);

// Zeroed when there is nothing to measure.
typedef struct {
    const World *world;
    FlowMeter **by_sheet; // NULL where nothing is measured; a flat plan counts as one sheet
    uint32_t sheet_count;
    FlowMeter *unnamed[POLYLINE_KINDS], **named[POLYLINE_KINDS]; // attached to those
    uint32_t *people;
    double *x, *y;
} RunMeasures;

RunMeasures run_measures_create(const Scenario *scenario, Pool *pool);
void run_measures_free(RunMeasures *run_measures);

void run_measures_add_step(const RunMeasures *run_measures, uint32_t tick, const Crowd *crowd);

// Adds a line for each flow that rests on too few people.
void run_measures_note(const RunMeasures *run_measures, const Scenario *scenario, Text *notes);

#endif
