// The measures of `statsreport measure`, applied to every step of a run.
#ifndef THRONG_ENGINE_SIM_RUN_MEASURES_H
#define THRONG_ENGINE_SIM_RUN_MEASURES_H

#include "engine/sim/scenario.h"

// What an area without a name adds to a summary, and what such a line does. The directions come
// from edition 2 on.
extern const MetricInfo AREA_METRICS[], LINE_METRICS[], DIRECTION_METRICS[];

// What those with names add.
extern const MetricFamily MEASURE_FAMILIES[];

// Reads the areas and lines into `scenario->flow_meter` and `scenario->named_polylines`.
MUST_USE bool run_measures_prepare(Scenario *scenario, Error *error);

// Zeroed when there is nothing to measure.
typedef struct {
    FlowMeter *flow_meter;
    FlowMeter **named[POLYLINE_KINDS]; // attached to it
    Point origin;
    double *x, *y;
} RunMeasures;

RunMeasures run_measures_create(const Scenario *scenario, Pool *pool);
void run_measures_free(RunMeasures *run_measures);

void run_measures_add_step(const RunMeasures *run_measures, uint32_t tick, const Crowd *crowd);
void run_measures_summarise(const RunMeasures *run_measures, const Scenario *scenario,
                            Summary *summary);
void run_measures_summarise_directions(const RunMeasures *run_measures, const Scenario *scenario,
                                       Summary *summary);

// Adds a line for each flow that rests on too few people.
void run_measures_note(const RunMeasures *run_measures, const Scenario *scenario, Text *notes);

#endif
