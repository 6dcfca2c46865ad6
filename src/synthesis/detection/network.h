// Runs a graph with XNNPACK, on the calling thread.
#ifndef THRONG_SYNTHESIS_DETECTION_NETWORK_H
#define THRONG_SYNTHESIS_DETECTION_NETWORK_H

#include "synthesis/detection/graph.h"

// Starts zeroed.
typedef struct {
    float *input;
    float *outputs[MAX_NET_OUTPUTS];
    void *runtime;
    Pool pool;
} Network;

// The graph must outlast it. It needs network_free either way.
MUST_USE bool network_create(const NetGraph *graph, Network *network, Error *error);
MUST_USE bool network_run(Network *network, Error *error);
void network_free(Network *network);

#endif
