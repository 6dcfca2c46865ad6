// A convolutional network as plain data.
#ifndef THRONG_SYNTHESIS_DETECTION_GRAPH_H
#define THRONG_SYNTHESIS_DETECTION_GRAPH_H

#include "base/error.h"
#include "base/memory.h"

#include <stdint.h>

enum { TENSOR_RANK = 4, MAX_NET_OUTPUTS = 8, MAX_OUTPUT_PARTS = 4 };

typedef struct {
    size_t shape[TENSOR_RANK]; // batch, rows, columns, channels; a lower rank has ones in front
    size_t rank, count;
    const float *weights; // NULL if a layer computes it
} NetTensor;

typedef enum {
    NET_ADD,
    NET_CONVOLUTION,
    NET_DEPTHWISE_CONVOLUTION,
    NET_DEPTH_TO_SPACE, // spreads the channels over a square, whose side is the stride
    NET_MAX_POOL,
    NET_PAD,
    NET_RESIZE, // bilinear, between the centres of pixels
    NET_SIGMOID,
} NetOperation;

typedef struct {
    NetOperation operation;
    uint32_t inputs[3], output; // a convolution takes a picture, its filter and its bias
    uint32_t window[2], stride[2];
    uint32_t before[3], after[3]; // the zeros around the rows, the columns and the channels
    float low, high;              // the result is clamped to these
} NetLayer;

// The values of its parts, one after another.
typedef struct {
    uint32_t parts[MAX_OUTPUT_PARTS];
    size_t part_count, count;
} NetOutput;

// Starts zeroed. Each layer comes after those that it reads.
typedef struct {
    NetTensor *tensors;
    size_t tensor_count;
    LIST(NetLayer) layers;
    uint32_t input;
    NetOutput outputs[MAX_NET_OUTPUTS];
    size_t output_count;
    Pool pool;
} NetGraph;

// Whether every layer reads what exists and writes the shape that it should, so that running the
// graph stays within its memory. The tensors' numbers must already be in range.
MUST_USE bool net_graph_check(const NetGraph *graph, Error *error);

void net_graph_free(NetGraph *graph);

#endif
