// The shapes and the weights of a TFLite model's tensors.
#ifndef THRONG_SYNTHESIS_DETECTION_TFLITE_TENSORS_H
#define THRONG_SYNTHESIS_DETECTION_TFLITE_TENSORS_H

#include "synthesis/detection/flatbuffer.h"
#include "synthesis/detection/graph.h"

// Fills in the graph's tensors. Weights of half precision are widened, and sparse ones made dense.
MUST_USE bool tflite_read_tensors(FlatBuffer *file, FlatVector tensors, FlatVector buffers,
                                  NetGraph *graph, Error *error);

// The stored data of a tensor, as items of `width` bytes.
FlatVector tflite_tensor_data(FlatBuffer *file, size_t tensor, FlatVector buffers, size_t width);

#endif
