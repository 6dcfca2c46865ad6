// Time headways: the seconds between one crossing of a line and the next.
#ifndef THRONG_ENGINE_MEASURES_HEADWAYS_H
#define THRONG_ENGINE_MEASURES_HEADWAYS_H

#include "engine/measures/flow_meter.h"

// The time since the crossing before; NAN for the first.
double headway_before(Crossings crossings, size_t index, double fps);

// NAN where there are too few crossings.
typedef struct {
    double mean, sd, median, longest;
} HeadwayReading;

// Leaves out `trim` crossings at each end, as the flow does.
HeadwayReading headways_read(Crossings crossings, uint32_t trim, double fps);

#endif
