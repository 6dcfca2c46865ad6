#include "synthesis/detection/graph.h"

#include <stdlib.h>
#include <string.h>

enum { BATCH, ROWS, COLUMNS, CHANNELS };

static bool same_shape(const NetTensor *a, const NetTensor *b)
{
    return memcmp(a->shape, b->shape, sizeof a->shape) == 0;
}

static bool window_fits(const NetLayer *layer, const NetTensor *in, const NetTensor *out)
{
    for (size_t axis = 0; axis < 2; axis++) {
        const size_t padded = in->shape[ROWS + axis] + layer->before[axis] + layer->after[axis];
        if (layer->stride[axis] == 0 || layer->window[axis] == 0 || padded < layer->window[axis] ||
            out->shape[ROWS + axis] != (padded - layer->window[axis]) / layer->stride[axis] + 1)
            return false;
    }
    return true;
}

static bool filter_fits(const NetGraph *graph, const NetLayer *layer, size_t in, size_t out)
{
    const NetTensor *filter = &graph->tensors[layer->inputs[1]];
    const NetTensor *bias = &graph->tensors[layer->inputs[2]];
    return filter->weights != NULL && bias->weights != NULL && bias->count == out &&
           filter->shape[CHANNELS] == in &&
           (layer->operation == NET_CONVOLUTION ? filter->shape[0] == out
                                                : filter->shape[0] == 1 && in == out);
}

static bool layer_fits(const NetGraph *graph, const NetLayer *layer, const bool *is_known)
{
    const NetTensor *in = &graph->tensors[layer->inputs[0]];
    const NetTensor *out = &graph->tensors[layer->output];
    if (!is_known[layer->inputs[0]] || is_known[layer->output] || out->weights != NULL ||
        in->rank != TENSOR_RANK || out->rank != TENSOR_RANK || out->shape[BATCH] != 1)
        return false;
    switch (layer->operation) {
    case NET_ADD:
        return is_known[layer->inputs[1]] && same_shape(in, out) &&
               same_shape(&graph->tensors[layer->inputs[1]], out);
    case NET_CONVOLUTION:
    case NET_DEPTHWISE_CONVOLUTION:
        return window_fits(layer, in, out) &&
               filter_fits(graph, layer, in->shape[CHANNELS], out->shape[CHANNELS]);
    case NET_DEPTH_TO_SPACE:
        return out->shape[ROWS] == in->shape[ROWS] * layer->stride[0] &&
               out->shape[COLUMNS] == in->shape[COLUMNS] * layer->stride[0] &&
               in->count == out->count;
    case NET_MAX_POOL:
    case NET_PAD:
        return window_fits(layer, in, out) &&
               in->shape[CHANNELS] + layer->before[2] + layer->after[2] == out->shape[CHANNELS];
    case NET_RESIZE:
        return in->shape[CHANNELS] == out->shape[CHANNELS];
    case NET_SIGMOID:
        return same_shape(in, out);
    }
    return false;
}

// Each part is written straight into its output, so it can serve only once.
static bool outputs_fit(const NetGraph *graph, bool *is_free)
{
    is_free[graph->input] = false;
    for (size_t i = 0; i < graph->output_count; i++) {
        const NetOutput *output = &graph->outputs[i];
        size_t count = 0;
        for (size_t k = 0; k < output->part_count; k++) {
            if (!is_free[output->parts[k]])
                return false;
            is_free[output->parts[k]] = false;
            count += graph->tensors[output->parts[k]].count;
        }
        if (count != output->count)
            return false;
    }
    return graph->output_count > 0;
}

bool net_graph_check(const NetGraph *graph, Error *error)
{
    const NetTensor *input = &graph->tensors[graph->input];
    if (input->weights != NULL || input->shape[BATCH] != 1)
        return FAIL(error, FAULT_DATA, "its input is not one picture");
    bool *is_known = NEW(bool, graph->tensor_count);
    is_known[graph->input] = true;
    size_t sound = 0;
    while (sound < graph->layers.count && layer_fits(graph, &graph->layers.items[sound], is_known))
        is_known[graph->layers.items[sound++].output] = true;
    const bool has_outputs = outputs_fit(graph, is_known);
    free(is_known);
    if (sound < graph->layers.count)
        return FAIL(error, FAULT_DATA, "layer %zu does not fit its tensors", sound + 1);
    return has_outputs || FAIL(error, FAULT_DATA, "its layers do not compute its outputs");
}

void net_graph_free(NetGraph *graph)
{
    free(graph->layers.items);
    pool_free(&graph->pool);
    *graph = (NetGraph){0};
}
