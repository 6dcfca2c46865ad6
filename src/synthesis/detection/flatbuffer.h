// Reads FlatBuffers, the container of TFLite models, without trusting any offset in it.
#ifndef THRONG_SYNTHESIS_DETECTION_FLATBUFFER_H
#define THRONG_SYNTHESIS_DETECTION_FLATBUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A read outside the bytes gives 0 and sets `is_damaged`, so that a caller need check only once.
typedef struct {
    const uint8_t *bytes;
    size_t size;
    bool is_damaged;
} FlatBuffer;

// Its items lie within the buffer.
typedef struct {
    size_t start, count, width;
} FlatVector;

// A table is given by its offset. 0 stands for an absent one, whose fields are all absent.
size_t flat_root(FlatBuffer *buffer);
size_t flat_table(FlatBuffer *buffer, size_t table, size_t field);

// An unsigned number of `width` bytes, which is 1, 2 or 4.
uint32_t flat_number(FlatBuffer *buffer, size_t table, size_t field, size_t width, uint32_t absent);

FlatVector flat_vector(FlatBuffer *buffer, size_t table, size_t field, size_t width);
uint32_t flat_item(FlatBuffer *buffer, FlatVector vector, size_t index);
size_t flat_item_table(FlatBuffer *buffer, FlatVector vector, size_t index);

#endif
