#include "synthesis/detection/tflite.h"

#include "base/maths.h"
#include "synthesis/detection/tflite_tensors.h"

// The numbers of fields and of values in TFLite's schema.
enum { MODEL_CODES = 1, MODEL_GRAPHS, MODEL_BUFFERS = 4 };
enum { GRAPH_TENSORS, GRAPH_INPUTS, GRAPH_OUTPUTS, GRAPH_OPERATORS };
enum { OPERATOR_CODE, OPERATOR_INPUTS, OPERATOR_OUTPUTS, OPERATOR_OPTIONS = 4 };
enum { CODE_OF_ONE_BYTE, CODE_OF_FOUR_BYTES = 3 };
enum { WINDOW_IS_UNPADDED, WINDOW_COLUMN_STRIDE, WINDOW_ROW_STRIDE, POOL_COLUMNS, POOL_ROWS };
enum { ADD_ACTIVATION = 0, CONV_ACTIVATION = 3, DEPTHWISE_ACTIVATION = 4, POOL_ACTIVATION = 5 };
enum { RESIZE_ALIGNS_CORNERS = 2, RESIZE_USES_CENTRES };
enum { DEPTH_TO_SPACE_BLOCK };
enum { CONCATENATION_AXIS, CONCATENATION_ACTIVATION };
enum { ACTIVATION_NONE, ACTIVATION_RELU, ACTIVATION_RELU6 = 3 };
enum {
    CODE_ADD = 0,
    CODE_CONCATENATION = 2,
    CODE_CONV = 3,
    CODE_DEPTHWISE = 4,
    CODE_DEPTH_TO_SPACE = 5,
    CODE_DEQUANTIZE = 6,
    CODE_LOGISTIC = 14,
    CODE_MAX_POOL = 17,
    CODE_RESHAPE = 22,
    CODE_RESIZE = 23,
    CODE_PAD = 34,
    CODE_DENSIFY = 124,
};

enum { MAX_OPERATORS = 1 << 13, MAX_OPERATOR_INPUTS = 4 };

typedef struct {
    uint32_t code, inputs[MAX_OPERATOR_INPUTS], output;
    size_t input_count, options;
    bool is_needed;
} TfliteOperator;

typedef struct {
    FlatBuffer file;
    FlatVector tensors, buffers;
    NetGraph *graph;
    NetOutput *made_of; // for each tensor: itself, or what was reshaped and joined into it
} TfliteReader;

static uint32_t tensor_at(TfliteReader *reader, FlatVector list, size_t index)
{
    const uint32_t tensor = flat_item(&reader->file, list, index);
    reader->file.is_damaged |= tensor >= reader->tensors.count;
    return tensor < reader->tensors.count ? tensor : 0;
}

static TfliteOperator read_operator(TfliteReader *reader, size_t table, FlatVector codes)
{
    FlatBuffer *file = &reader->file;
    const size_t code = flat_item_table(file, codes, flat_number(file, table, OPERATOR_CODE, 4, 0));
    const FlatVector inputs = flat_vector(file, table, OPERATOR_INPUTS, 4);
    TfliteOperator step = {
        .code = max_u32(flat_number(file, code, CODE_OF_ONE_BYTE, 1, 0),
                        flat_number(file, code, CODE_OF_FOUR_BYTES, 4, 0)),
        .input_count = min_size(inputs.count, MAX_OPERATOR_INPUTS),
        .output = tensor_at(reader, flat_vector(file, table, OPERATOR_OUTPUTS, 4), 0),
        .options = flat_table(file, table, OPERATOR_OPTIONS),
    };
    file->is_damaged |= inputs.count == 0 || inputs.count > MAX_OPERATOR_INPUTS;
    for (size_t i = 0; i < step.input_count; i++)
        step.inputs[i] = tensor_at(reader, inputs, i);
    return step;
}

static bool read_activation(FlatBuffer *file, size_t options, size_t field, NetLayer *layer)
{
    const uint32_t kind = flat_number(file, options, field, 1, ACTIVATION_NONE);
    layer->low = kind == ACTIVATION_NONE ? -INFINITY : 0;
    layer->high = kind == ACTIVATION_RELU6 ? 6 : INFINITY;
    return kind == ACTIVATION_NONE || kind == ACTIVATION_RELU || kind == ACTIVATION_RELU6;
}

// TensorFlow pads just enough for a window at each stride, with the odd zero at the end.
static bool read_strides(TfliteReader *reader, size_t options, NetLayer *layer)
{
    const bool is_padded = flat_number(&reader->file, options, WINDOW_IS_UNPADDED, 1, 0) == 0;
    for (size_t axis = 0; axis < 2; axis++) {
        const size_t length = reader->graph->tensors[layer->inputs[0]].shape[1 + axis];
        const uint32_t stride = flat_number(&reader->file, options, WINDOW_ROW_STRIDE - axis, 4, 0);
        if (stride == 0)
            return false;
        const size_t reach = (length - 1) / stride * stride + layer->window[axis];
        const uint32_t zeros = is_padded && reach > length ? (uint32_t)(reach - length) : 0;
        layer->stride[axis] = stride;
        layer->before[axis] = zeros / 2;
        layer->after[axis] = zeros - zeros / 2;
    }
    return true;
}

static bool read_convolution(TfliteReader *reader, const TfliteOperator *step, NetLayer *layer)
{
    const bool is_depthwise = step->code == CODE_DEPTHWISE;
    const size_t activation = is_depthwise ? DEPTHWISE_ACTIVATION : CONV_ACTIVATION;
    layer->operation = is_depthwise ? NET_DEPTHWISE_CONVOLUTION : NET_CONVOLUTION;
    for (size_t axis = 0; axis < 2; axis++) {
        layer->window[axis] = (uint32_t)reader->graph->tensors[step->inputs[1]].shape[1 + axis];
        const uint32_t dilation =
            flat_number(&reader->file, step->options, activation + 1 + axis, 4, 1);
        if (dilation != 1)
            return false;
    }
    return step->input_count == 3 && read_strides(reader, step->options, layer) &&
           read_activation(&reader->file, step->options, activation, layer);
}

static bool read_padding(TfliteReader *reader, const TfliteOperator *step, NetLayer *layer)
{
    FlatBuffer *file = &reader->file;
    const FlatVector pairs = tflite_tensor_data(
        file, flat_item_table(file, reader->tensors, step->inputs[1]), reader->buffers, 4);
    for (size_t axis = 0; axis < COUNT_OF(layer->before); axis++) {
        layer->before[axis] = flat_item(file, pairs, 2 + 2 * axis);
        layer->after[axis] = flat_item(file, pairs, 3 + 2 * axis);
    }
    return step->input_count == 2;
}

static bool read_layer(TfliteReader *reader, const TfliteOperator *step, NetLayer *layer)
{
    FlatBuffer *file = &reader->file;
    *layer = (NetLayer){.output = step->output, .window = {1, 1}, .stride = {1, 1}};
    memcpy(layer->inputs, step->inputs, sizeof layer->inputs);
    switch (step->code) {
    case CODE_ADD:
        layer->operation = NET_ADD;
        return step->input_count == 2 &&
               read_activation(file, step->options, ADD_ACTIVATION, layer);
    case CODE_CONV:
    case CODE_DEPTHWISE:
        return read_convolution(reader, step, layer);
    case CODE_DEPTH_TO_SPACE:
        layer->operation = NET_DEPTH_TO_SPACE;
        layer->stride[0] = flat_number(file, step->options, DEPTH_TO_SPACE_BLOCK, 4, 0);
        return true;
    case CODE_LOGISTIC:
        layer->operation = NET_SIGMOID;
        return true;
    case CODE_MAX_POOL:
        layer->operation = NET_MAX_POOL;
        layer->window[0] = flat_number(file, step->options, POOL_ROWS, 4, 0);
        layer->window[1] = flat_number(file, step->options, POOL_COLUMNS, 4, 0);
        return read_strides(reader, step->options, layer) &&
               read_activation(file, step->options, POOL_ACTIVATION, layer);
    case CODE_PAD:
        layer->operation = NET_PAD;
        return read_padding(reader, step, layer);
    case CODE_RESIZE:
        layer->operation = NET_RESIZE;
        return flat_number(file, step->options, RESIZE_ALIGNS_CORNERS, 1, 0) == 0 &&
               flat_number(file, step->options, RESIZE_USES_CENTRES, 1, 0) == 1;
    default:
        return false;
    }
}

// Reshaping, and joining along the first axis that is longer than 1, move no value. They may only
// come last, where they say how the outputs are laid out.
static bool join_parts(TfliteReader *reader, const TfliteOperator *step)
{
    const NetTensor *out = &reader->graph->tensors[step->output];
    const bool is_join = step->code == CODE_CONCATENATION;
    if (is_join) {
        const size_t axis = flat_number(&reader->file, step->options, CONCATENATION_AXIS, 4, 0);
        if (axis >= out->rank ||
            flat_number(&reader->file, step->options, CONCATENATION_ACTIVATION, 1, 0) != 0)
            return false;
        for (size_t i = 0; i < TENSOR_RANK - out->rank + axis; i++) {
            if (out->shape[i] != 1)
                return false;
        }
    }
    NetOutput whole = {.count = out->count};
    for (size_t i = 0; i < (is_join ? step->input_count : 1); i++) {
        const NetOutput *piece = &reader->made_of[step->inputs[i]];
        if (whole.part_count + piece->part_count > MAX_OUTPUT_PARTS)
            return false;
        for (size_t k = 0; k < piece->part_count; k++)
            whole.parts[whole.part_count++] = piece->parts[k];
    }
    reader->made_of[step->output] = whole;
    return true;
}

static bool take_operator(TfliteReader *reader, const TfliteOperator *step)
{
    const NetTensor *in = &reader->graph->tensors[step->inputs[0]];
    NetTensor *out = &reader->graph->tensors[step->output];
    // The weights are already dense floats.
    if (step->code == CODE_DEQUANTIZE || step->code == CODE_DENSIFY) {
        out->weights = in->weights;
        return in->weights != NULL && in->count == out->count;
    }
    if (step->code == CODE_RESHAPE || step->code == CODE_CONCATENATION)
        return join_parts(reader, step);
    NetLayer layer;
    const bool is_known = read_layer(reader, step, &layer);
    LIST_PUSH(reader->graph->layers, layer);
    return is_known;
}

static bool read_layers(TfliteReader *reader, size_t table, FlatVector codes, Error *error)
{
    FlatBuffer *file = &reader->file;
    NetGraph *graph = reader->graph;
    const FlatVector operators = flat_vector(file, table, GRAPH_OPERATORS, 4);
    const FlatVector inputs = flat_vector(file, table, GRAPH_INPUTS, 4);
    const FlatVector outputs = flat_vector(file, table, GRAPH_OUTPUTS, 4);
    if (inputs.count != 1 || outputs.count > MAX_NET_OUTPUTS || operators.count > MAX_OPERATORS)
        return FAIL(error, FAULT_DATA, "it has %zu inputs, %zu outputs and %zu operators",
                    inputs.count, outputs.count, operators.count);
    graph->input = tensor_at(reader, inputs, 0);

    bool *is_needed = POOL_NEW(&graph->pool, bool, graph->tensor_count);
    for (size_t i = 0; i < outputs.count; i++)
        is_needed[tensor_at(reader, outputs, i)] = true;
    TfliteOperator *steps = POOL_NEW(&graph->pool, TfliteOperator, operators.count);
    for (size_t i = operators.count; i-- > 0;) {
        steps[i] = read_operator(reader, flat_item_table(file, operators, i), codes);
        steps[i].is_needed = is_needed[steps[i].output];
        for (size_t k = 0; steps[i].is_needed && k < steps[i].input_count; k++)
            is_needed[steps[i].inputs[k]] = true;
    }

    reader->made_of = POOL_NEW(&graph->pool, NetOutput, graph->tensor_count);
    for (uint32_t i = 0; i < graph->tensor_count; i++)
        reader->made_of[i] = (NetOutput){{i}, 1, graph->tensors[i].count};
    for (size_t i = 0; i < operators.count; i++) {
        if (steps[i].is_needed && !take_operator(reader, &steps[i]))
            return FAIL(error, FAULT_DATA, "operator %zu, of kind %u, is not supported", i,
                        steps[i].code);
    }
    for (; graph->output_count < outputs.count; graph->output_count++)
        graph->outputs[graph->output_count] =
            reader->made_of[tensor_at(reader, outputs, graph->output_count)];
    return true;
}

bool tflite_read(const uint8_t *bytes, size_t size, NetGraph *graph, Error *error)
{
    *graph = (NetGraph){0};
    if (size < 8 || memcmp(bytes + 4, "TFL3", 4) != 0)
        return FAIL(error, FAULT_DATA, "it is not a TFLite model");
    TfliteReader reader = {.file = {bytes, size, false}, .graph = graph};
    FlatBuffer *file = &reader.file;
    const size_t model = flat_root(file);
    const size_t table = flat_item_table(file, flat_vector(file, model, MODEL_GRAPHS, 4), 0);
    reader.tensors = flat_vector(file, table, GRAPH_TENSORS, 4);
    reader.buffers = flat_vector(file, model, MODEL_BUFFERS, 4);
    const bool ok = tflite_read_tensors(file, reader.tensors, reader.buffers, graph, error) &&
                    read_layers(&reader, table, flat_vector(file, model, MODEL_CODES, 4), error);
    if (file->is_damaged)
        return FAIL(error, FAULT_DATA, "it is cut short, or points outside itself");
    return ok && net_graph_check(graph, error);
}
