// Reads the part of TensorFlow Lite's format that the pose models use.
#ifndef THRONG_SYNTHESIS_DETECTION_TFLITE_H
#define THRONG_SYNTHESIS_DETECTION_TFLITE_H

#include "synthesis/detection/graph.h"

// Gives a graph that has passed net_graph_check, without the layers that no output needs. It keeps
// nothing of `bytes`, and needs net_graph_free either way.
MUST_USE bool tflite_read(const uint8_t *bytes, size_t size, NetGraph *graph, Error *error);

#endif
