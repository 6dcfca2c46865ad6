#include "synthesis/detection/tflite_tensors.h"

#include "base/maths.h"

// The numbers of fields and of values in TFLite's schema.
enum { TENSOR_SHAPE, TENSOR_TYPE, TENSOR_BUFFER, TENSOR_SPARSITY = 6 };
enum { SPARSITY_ORDER, SPARSITY_BLOCKS, SPARSITY_AXES };
enum { AXIS_IS_SPARSE, AXIS_SEGMENTS = 2, AXIS_INDICES = 4 };
enum { TYPE_FLOAT32, TYPE_FLOAT16 };

enum { MAX_TENSORS = 1 << 13, MAX_VALUES = 100000000, SPARE_VALUES = 32 };

FlatVector tflite_tensor_data(FlatBuffer *file, size_t tensor, FlatVector buffers, size_t width)
{
    const uint32_t buffer = flat_number(file, tensor, TENSOR_BUFFER, 4, 0);
    const FlatVector bytes = flat_vector(file, flat_item_table(file, buffers, buffer), 0, 1);
    return (FlatVector){bytes.start, bytes.count / width, width};
}

static float weight_at(const FlatBuffer *file, FlatVector data, size_t index)
{
    const uint8_t *at = file->bytes + data.start + index * data.width;
    const uint32_t low = at[0] | (uint32_t)at[1] << 8;
    if (data.width == 4)
        return float_from_bits(low | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24);
    // Shifted into a float's fields, a half is too small by the difference of the exponents'
    // biases.
    const float size = (low & 0x7C00U) == 0 ? (float)(low & 0x3FFU) * 0x1p-24F
                                            : float_from_bits((low & 0x7FFFU) << 13) * 0x1p112F;
    return float_from_bits(float_bits(size) | (low & 0x8000U) << 16);
}

// A union of vectors of 4, 2 or 1 bytes, whose kind is in the field before it.
static FlatVector index_vector(FlatBuffer *file, size_t axis, size_t field)
{
    const uint32_t kind = flat_number(file, axis, field, 1, 0);
    file->is_damaged |= kind < 1 || kind > 3;
    return flat_vector(file, flat_table(file, axis, field + 1), 0,
                       kind == 1   ? 4
                       : kind == 2 ? 2
                                   : 1);
}

// Only the layout that pruning gives: compressed rows along the last axis, without blocks.
static bool read_sparse(FlatBuffer *file, size_t sparsity, FlatVector data, const NetTensor *tensor,
                        float *weights)
{
    const FlatVector order = flat_vector(file, sparsity, SPARSITY_ORDER, 4);
    const FlatVector axes = flat_vector(file, sparsity, SPARSITY_AXES, 4);
    if (axes.count != tensor->rank || flat_vector(file, sparsity, SPARSITY_BLOCKS, 4).count > 0)
        return false;
    size_t axis = 0;
    for (size_t i = 0; i < axes.count; i++) {
        axis = flat_item_table(file, axes, i);
        if (flat_item(file, order, i) != i ||
            flat_number(file, axis, AXIS_IS_SPARSE, 1, 0) != (i + 1 == axes.count))
            return false;
    }
    const FlatVector segments = index_vector(file, axis, AXIS_SEGMENTS);
    const FlatVector indices = index_vector(file, axis, AXIS_INDICES);
    const size_t columns = tensor->shape[TENSOR_RANK - 1];
    size_t next = 0;
    for (size_t row = 0; row < tensor->count / columns; row++) {
        for (const size_t end = flat_item(file, segments, row + 1); next < end; next++) {
            const size_t column = flat_item(file, indices, next);
            if (column >= columns || next >= data.count || next >= tensor->count)
                return false;
            weights[row * columns + column] = weight_at(file, data, next);
        }
    }
    return next == data.count;
}

static bool read_shape(FlatBuffer *file, size_t table, NetTensor *tensor)
{
    const FlatVector shape = flat_vector(file, table, TENSOR_SHAPE, 4);
    *tensor = (NetTensor){.shape = {1, 1, 1, 1}, .rank = shape.count, .count = 1};
    if (shape.count > TENSOR_RANK)
        return false;
    for (size_t i = 0; i < shape.count; i++) {
        const size_t length = flat_item(file, shape, i);
        if (length == 0 || length > MAX_VALUES / tensor->count)
            return false;
        tensor->shape[TENSOR_RANK - shape.count + i] = length;
        tensor->count *= length;
    }
    return true;
}

static bool read_weights(FlatBuffer *file, size_t table, FlatVector buffers, NetTensor *tensor,
                         Pool *pool)
{
    const uint32_t type = flat_number(file, table, TENSOR_TYPE, 1, TYPE_FLOAT32);
    const FlatVector data = tflite_tensor_data(file, table, buffers, type == TYPE_FLOAT16 ? 2 : 4);
    if (type > TYPE_FLOAT16 || data.count == 0)
        return true;
    const size_t sparsity = flat_table(file, table, TENSOR_SPARSITY);
    if (sparsity == 0 && data.count != tensor->count)
        return false;
    // Vector kernels read a little past the end.
    float *weights = POOL_NEW(pool, float, tensor->count + SPARE_VALUES);
    tensor->weights = weights;
    if (sparsity != 0)
        return read_sparse(file, sparsity, data, tensor, weights);
    for (size_t i = 0; i < data.count; i++)
        weights[i] = weight_at(file, data, i);
    return true;
}

bool tflite_read_tensors(FlatBuffer *file, FlatVector tensors, FlatVector buffers, NetGraph *graph,
                         Error *error)
{
    if (tensors.count == 0 || tensors.count > MAX_TENSORS)
        return FAIL(error, FAULT_DATA, "it has %zu tensors, and not 1 to %d", tensors.count,
                    MAX_TENSORS);
    graph->tensors = POOL_NEW(&graph->pool, NetTensor, tensors.count);
    graph->tensor_count = tensors.count;
    size_t values = 0;
    for (size_t i = 0; i < tensors.count; i++) {
        const size_t table = flat_item_table(file, tensors, i);
        NetTensor *tensor = &graph->tensors[i];
        if (!read_shape(file, table, tensor))
            return FAIL(error, FAULT_DATA, "tensor %zu has an impossible shape", i);
        values += tensor->count;
        if (values > MAX_VALUES)
            return FAIL(error, FAULT_DATA, "its tensors hold more than %d values", MAX_VALUES);
        if (!read_weights(file, table, buffers, tensor, &graph->pool))
            return FAIL(error, FAULT_DATA, "the weights of tensor %zu do not fit its shape", i);
    }
    return true;
}
