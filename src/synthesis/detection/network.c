#include "synthesis/detection/network.h"

#include <xnnpack.h>

// Releases from late 2024 rename some of these calls. The old names are the ones that all have.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

enum { MAX_EXTERNALS = 1 + MAX_NET_OUTPUTS * MAX_OUTPUT_PARTS };

typedef struct {
    const NetGraph *graph;
    xnn_subgraph_t subgraph;
    uint32_t *ids; // XNNPACK's number for each tensor
    struct xnn_external_value externals[MAX_EXTERNALS];
    uint32_t external_count;
} NetworkBuilder;

// `memory` is given for the input and the outputs. XNNPACK rejects a tensor that no layer uses, so
// each is defined when it is first wanted. A failure shows when a layer refuses the invalid number.
static uint32_t define_tensor(NetworkBuilder *builder, uint32_t index, float *memory)
{
    const NetTensor *tensor = &builder->graph->tensors[index];
    uint32_t external = XNN_INVALID_VALUE_ID;
    uint32_t flags = 0;
    if (builder->ids[index] != XNN_INVALID_VALUE_ID)
        return builder->ids[index];
    if (memory != NULL) {
        external = builder->external_count++;
        builder->externals[external] = (struct xnn_external_value){external, memory};
        flags = external == 0 ? XNN_VALUE_FLAG_EXTERNAL_INPUT : XNN_VALUE_FLAG_EXTERNAL_OUTPUT;
    }
    xnn_define_tensor_value(builder->subgraph, xnn_datatype_fp32, tensor->rank,
                            tensor->shape + TENSOR_RANK - tensor->rank, tensor->weights, external,
                            flags, &builder->ids[index]);
    return builder->ids[index];
}

static enum xnn_status define_convolution(NetworkBuilder *builder, const NetLayer *layer,
                                          uint32_t in, uint32_t out)
{
    const size_t *shape = builder->graph->tensors[layer->inputs[1]].shape;
    const uint32_t filter = define_tensor(builder, layer->inputs[1], NULL);
    const uint32_t bias = define_tensor(builder, layer->inputs[2], NULL);
    if (layer->operation == NET_CONVOLUTION)
        return xnn_define_convolution_2d(
            builder->subgraph, layer->before[0], layer->after[1], layer->after[0], layer->before[1],
            layer->window[0], layer->window[1], layer->stride[0], layer->stride[1], 1, 1, 1,
            shape[3], shape[0], layer->low, layer->high, in, filter, bias, out, 0);
    return xnn_define_depthwise_convolution_2d(
        builder->subgraph, layer->before[0], layer->after[1], layer->after[0], layer->before[1],
        layer->window[0], layer->window[1], layer->stride[0], layer->stride[1], 1, 1, 1, shape[3],
        layer->low, layer->high, in, filter, bias, out, 0);
}

static enum xnn_status define_layer(NetworkBuilder *builder, const NetLayer *layer)
{
    xnn_subgraph_t subgraph = builder->subgraph;
    const uint32_t in = define_tensor(builder, layer->inputs[0], NULL);
    const uint32_t out = define_tensor(builder, layer->output, NULL);
    const size_t *shape = builder->graph->tensors[layer->output].shape;
    const size_t before[TENSOR_RANK] = {0, layer->before[0], layer->before[1], layer->before[2]};
    const size_t after[TENSOR_RANK] = {0, layer->after[0], layer->after[1], layer->after[2]};
    switch (layer->operation) {
    case NET_ADD:
        return xnn_define_add2(subgraph, layer->low, layer->high, in,
                               define_tensor(builder, layer->inputs[1], NULL), out, 0);
    case NET_CONVOLUTION:
    case NET_DEPTHWISE_CONVOLUTION:
        return define_convolution(builder, layer, in, out);
    case NET_DEPTH_TO_SPACE:
        return xnn_define_depth_to_space(subgraph, in, out, layer->stride[0], 0);
    case NET_MAX_POOL:
        return xnn_define_max_pooling_2d(subgraph, layer->before[0], layer->after[1],
                                         layer->after[0], layer->before[1], layer->window[0],
                                         layer->window[1], layer->stride[0], layer->stride[1], 1, 1,
                                         layer->low, layer->high, in, out, 0);
    case NET_PAD:
        return xnn_define_static_constant_pad(subgraph, before, after, 0, in, out, 0);
    case NET_RESIZE:
        return xnn_define_static_resize_bilinear_2d(subgraph, shape[1], shape[2], in, out, 0);
    case NET_SIGMOID:
        return xnn_define_sigmoid(subgraph, in, out, 0);
    }
    return xnn_status_invalid_parameter;
}

static enum xnn_status define_graph(NetworkBuilder *builder, Network *network)
{
    const NetGraph *graph = builder->graph;
    builder->ids = POOL_NEW(&network->pool, uint32_t, graph->tensor_count);
    for (size_t i = 0; i < graph->tensor_count; i++)
        builder->ids[i] = XNN_INVALID_VALUE_ID;
    network->input =
        POOL_NEW(&network->pool, float, graph->tensors[graph->input].count + XNN_EXTRA_BYTES);
    define_tensor(builder, graph->input, network->input);
    for (size_t i = 0; i < graph->output_count; i++) {
        const NetOutput *output = &graph->outputs[i];
        float *next = POOL_NEW(&network->pool, float, output->count + XNN_EXTRA_BYTES);
        network->outputs[i] = next;
        for (size_t k = 0; k < output->part_count; k++) {
            define_tensor(builder, output->parts[k], next);
            next += graph->tensors[output->parts[k]].count;
        }
    }
    enum xnn_status status = xnn_status_success;
    for (size_t i = 0; status == xnn_status_success && i < graph->layers.count; i++)
        status = define_layer(builder, &graph->layers.items[i]);
    return status;
}

static bool check_status(enum xnn_status status, Error *error)
{
    return status == xnn_status_success ||
           FAIL(error, FAULT_UNAVAILABLE, "XNNPACK cannot run the model: %s (status %d)",
                status == xnn_status_out_of_memory          ? "there is too little memory"
                : status == xnn_status_unsupported_hardware ? "it does not know this processor"
                                                            : "it refuses a layer",
                (int)status);
}

bool network_create(const NetGraph *graph, Network *network, Error *error)
{
    *network = (Network){0};
    NetworkBuilder builder = {.graph = graph};
    uint32_t externals = 1;
    for (size_t i = 0; i < graph->output_count; i++)
        externals += (uint32_t)graph->outputs[i].part_count;
    xnn_runtime_t runtime = NULL;
    const bool ok =
        check_status(xnn_initialize(NULL), error) &&
        check_status(xnn_create_subgraph(externals, 0, &builder.subgraph), error) &&
        check_status(define_graph(&builder, network), error) &&
        check_status(xnn_create_runtime_v2(builder.subgraph, NULL, 0, &runtime), error) &&
        check_status(xnn_setup_runtime(runtime, externals, builder.externals), error);
    network->runtime = runtime;
    if (builder.subgraph != NULL)
        xnn_delete_subgraph(builder.subgraph);
    return ok;
}

bool network_run(Network *network, Error *error)
{
    return check_status(xnn_invoke_runtime(network->runtime), error);
}

void network_free(Network *network)
{
    if (network->runtime != NULL)
        xnn_delete_runtime(network->runtime);
    pool_free(&network->pool);
    *network = (Network){0};
}
