// Finds and reads the pretrained models that `make models` installs.
#ifndef THRONG_SYNTHESIS_DETECTION_WEIGHTS_H
#define THRONG_SYNTHESIS_DETECTION_WEIGHTS_H

#include "synthesis/detection/graph.h"

typedef enum { WEIGHTS_DETECTOR, WEIGHTS_FULL, WEIGHTS_HEAVY, WEIGHTS_COUNT } WeightsName;

// The graph needs net_graph_free either way.
MUST_USE bool weights_read(WeightsName name, NetGraph *graph, Error *error);

#endif
