// A TFLite model's bytes, or changes to a sound one: each is two bytes of place and a new byte.
#include "detection/tiny_model.h"
#include "fuzz/support/harness.h"
#include "synthesis/detection/tflite.h"

#include <stdlib.h>
#include <string.h>

static void read_model(const uint8_t *data, size_t size)
{
    NetGraph graph;
    Error error = {0};
    if (accepted(tflite_read(data, size, &graph, &error), &error)) {
        for (size_t i = 0; i < graph.layers.count; i++)
            EXPECT(graph.tensors[graph.layers.items[i].output].weights == NULL,
                   "layer %zu writes over weights", i);
    }
    net_graph_free(&graph);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_model(data, size);
    Text model = tiny_model();
    uint8_t *changed = memcpy(NEW(uint8_t, model.length), model.bytes, model.length);
    for (size_t i = 0; i + 2 < size; i += 3)
        changed[(data[i] * 256U + data[i + 1]) % model.length] = data[i + 2];
    read_model(changed, model.length);
    free(changed);
    text_free(&model);
    return 0;
}
