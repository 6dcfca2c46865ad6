#include "detection/tiny_model.h"

#include <string.h>

// FlatBuffers point forwards, so the file is filled from its end. A place is a distance from there.
typedef struct {
    uint8_t bytes[8192];
    uint32_t used;
} ModelWriter;

#define WORDS(...) (const uint32_t[]){__VA_ARGS__}, COUNT_OF(((const uint32_t[]){__VA_ARGS__}))
#define LINK 0x40000000U
#define ABSENT 0x20000000U

static uint32_t put(ModelWriter *writer, const void *bytes, size_t size)
{
    writer->used += (uint32_t)(size + 3) / 4 * 4;
    memcpy(writer->bytes + sizeof writer->bytes - writer->used, bytes, size);
    return writer->used | LINK;
}

static uint32_t put_word(ModelWriter *writer, uint32_t word)
{
    word = word & LINK ? writer->used + 4 - (word & ~LINK) : word;
    return put(writer, &word, 4);
}

static uint32_t list(ModelWriter *writer, const uint32_t *words, size_t count)
{
    for (size_t i = count; i-- > 0;)
        put_word(writer, words[i]);
    return put_word(writer, (uint32_t)count);
}

static uint32_t table(ModelWriter *writer, const uint32_t *fields, size_t count)
{
    uint16_t offsets[10] = {(uint16_t)(4 + 2 * count), (uint16_t)(4 + 4 * count)};
    for (size_t i = count; i-- > 0;) {
        put_word(writer, fields[i]);
        offsets[2 + i] = fields[i] == ABSENT ? 0 : (uint16_t)(4 + 4 * i);
    }
    const uint32_t place = put_word(writer, sizeof offsets);
    put(writer, offsets, sizeof offsets);
    return place;
}

static uint32_t bytes_table(ModelWriter *writer, const void *bytes, uint32_t size)
{
    put(writer, bytes, size);
    return table(writer, WORDS(put_word(writer, size)));
}

#define TABLE(...) table(writer, WORDS(__VA_ARGS__))
#define VECTOR(...) list(writer, WORDS(__VA_ARGS__))

// The numbers are those of TFLite's schema.
enum { FLOAT32, FLOAT16, INT32 };
enum {
    IN,
    SPARSE,
    DENSE,
    FILTER,
    BIAS,
    A,
    PADS,
    B,
    QUARTERS,
    C,
    SPREAD,
    D,
    E,
    SIGMOID,
    SIZE,
    LARGE,
    BOTH,
    FLAT
};

static uint32_t put_buffers(ModelWriter *writer)
{
    float quarters[36];
    for (size_t i = 0; i < COUNT_OF(quarters); i++)
        quarters[i] = 0.25F;
    return VECTOR(TABLE(ABSENT), bytes_table(writer, (uint16_t[]){0x4000, 0xBC00, 0x3800}, 6),
                  bytes_table(writer, (float[]){1, 1, 1, 1}, 16),
                  bytes_table(writer, (int32_t[]){0, 0, 1, 1, 1, 1, 0, 0}, 32),
                  bytes_table(writer, quarters, sizeof quarters),
                  bytes_table(writer, (int32_t[]){4, 4}, 8));
}

static uint32_t put_tensors(ModelWriter *writer)
{
    const uint32_t rows =
        TABLE(1, 0, 1, TABLE(VECTOR(0, 1, 1, 2, 3)), 3, bytes_table(writer, "\0\0", 3));
    const uint32_t sparsity =
        TABLE(VECTOR(0, 1, 2, 3), ABSENT, VECTOR(TABLE(0, 4), TABLE(0, 1), TABLE(0, 1), rows));
    const uint32_t picture = TABLE(VECTOR(1, 4, 4, 1));
    const uint32_t small = TABLE(VECTOR(1, 2, 2, 1));
    const uint32_t filter = VECTOR(4, 1, 1, 1);
    return VECTOR([IN] = picture,
                  [SPARSE] = TABLE(filter, FLOAT16, 1, ABSENT, ABSENT, ABSENT, sparsity),
                  [DENSE] = TABLE(filter, FLOAT16), [FILTER] = TABLE(filter),
                  [BIAS] = TABLE(VECTOR(4), FLOAT32, 2), [A] = TABLE(VECTOR(1, 4, 4, 4)),
                  [PADS] = TABLE(VECTOR(4, 2), INT32, 3), [B] = TABLE(VECTOR(1, 6, 6, 4)),
                  [QUARTERS] = TABLE(VECTOR(1, 3, 3, 4), FLOAT32, 4),
                  [C] = TABLE(VECTOR(1, 2, 2, 4)), [SPREAD] = picture, [D] = picture, [E] = small,
                  [SIGMOID] = small, [SIZE] = TABLE(VECTOR(2), INT32, 5), [LARGE] = picture,
                  [BOTH] = TABLE(VECTOR(1, 8, 4, 1)), [FLAT] = TABLE(VECTOR(1, 32)));
}

Text tiny_model(void)
{
    ModelWriter *writer = &(ModelWriter){0};
    const struct {
        uint32_t code, inputs, output, options;
    } steps[] = {
        {124, VECTOR(SPARSE), DENSE, ABSENT},
        {6, VECTOR(DENSE), FILTER, ABSENT},
        {3, VECTOR(IN, FILTER, BIAS), A, TABLE(0, 1, 1, 3)},
        {34, VECTOR(A, PADS), B, ABSENT},
        {4, VECTOR(B, QUARTERS, BIAS), C, TABLE(1, 2, 2, 1)},
        {5, VECTOR(C), SPREAD, TABLE(2)},
        {0, VECTOR(IN, SPREAD), D, ABSENT},
        {17, VECTOR(D), E, TABLE(1, 2, 2, 2, 2)},
        {14, VECTOR(E), SIGMOID, ABSENT},
        {23, VECTOR(E, SIZE), LARGE, TABLE(ABSENT, ABSENT, 0, 1)},
        {2, VECTOR(D, LARGE), BOTH, TABLE(1)},
        {22, VECTOR(BOTH), FLAT, ABSENT},
    };
    uint32_t codes[COUNT_OF(steps)];
    uint32_t operators[COUNT_OF(steps)];
    for (uint32_t i = 0; i < COUNT_OF(steps); i++) {
        codes[i] = TABLE(steps[i].code);
        operators[i] = TABLE(i, steps[i].inputs, VECTOR(steps[i].output), ABSENT, steps[i].options);
    }
    const uint32_t graph = TABLE(put_tensors(writer), VECTOR(IN), VECTOR(SIGMOID, FLAT),
                                 list(writer, operators, COUNT_OF(steps)));
    const uint32_t model =
        TABLE(3, list(writer, codes, COUNT_OF(steps)), VECTOR(graph), ABSENT, put_buffers(writer));
    put(writer, "TFL3", 4);
    put_word(writer, model);
    Text text = {0};
    text_add(&text, (const char *)writer->bytes + sizeof writer->bytes - writer->used,
             writer->used);
    return text;
}
