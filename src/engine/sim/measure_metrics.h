// The metrics that the [measure] section adds to a run.
#ifndef THRONG_ENGINE_SIM_MEASURE_METRICS_H
#define THRONG_ENGINE_SIM_MEASURE_METRICS_H

#include "engine/sim/sim.h"

// What an area without a name adds to a summary, and what such a line does. The directions come
// from edition 2 on.
extern const MetricInfo AREA_METRICS[], LINE_METRICS[], DIRECTION_METRICS[];

// What those with names add.
extern const MetricFamily MEASURE_FAMILIES[];

// Each adds those of the area and the line without a name.
void measure_metrics_summarise(const Sim *sim, Summary *summary);
void measure_metrics_summarise_directions(const Sim *sim, Summary *summary);

#endif
