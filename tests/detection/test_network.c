// The reader of models and the runtime, on a synthetic model.
#include "detection/tiny_model.h"
#include "support/testing.h"
#include "synthesis/detection/network.h"
#include "synthesis/detection/tflite.h"
#include "synthesis/detection/weights.h"

// The d of tiny_model.h, from its definition.
static double d_at(const float *in, int row, int column)
{
    static const double FILTER[] = {2, 0, -1, 0.5};
    const double weight = FILTER[row % 2 * 2 + column % 2];
    double sum = 1;
    for (int y = row / 2 * 2 - 1; y <= row / 2 * 2 + 1; y++) {
        for (int x = column / 2 * 2 - 1; x <= column / 2 * 2 + 1; x++)
            sum += x >= 0 && y >= 0 ? 0.25 * fmin(6, fmax(0, weight * in[4 * y + x] + 1)) : 0;
    }
    return in[4 * row + column] + sum;
}

static void every_kind_of_layer_gives_what_its_definition_does(void **state)
{
    // Where the centres of four pixels lie between those of two.
    static const double SHARES[] = {0, 0.25, 0.75, 1};
    Text file = tiny_model();
    NetGraph graph;
    Network network;
    Error error;
    require(tflite_read((const uint8_t *)file.bytes, file.length, &graph, &error) &&
                network_create(&graph, &network, &error),
            "%s", error.message);
    for (int run = 0; run < 20; run++) {
        for (int i = 0; i < 16; i++)
            network.input[i] = (float)((i * i * 7 + run * 13 + i * run) % 41) / 4 - 6;
        assert_true(network_run(&network, &error));
        double e[4] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
        for (int i = 0; i < 16; i++) {
            const double d = d_at(network.input, i / 4, i % 4);
            assert_near(network.outputs[1][i], d, 1e-5);
            e[i / 8 * 2 + i % 4 / 2] = fmax(e[i / 8 * 2 + i % 4 / 2], d);
        }
        for (int i = 0; i < 4; i++)
            assert_near(network.outputs[0][i], 1 / (1 + exp(-e[i])), 1e-5);
        for (int i = 0; i < 16; i++) {
            const double top = e[0] + SHARES[i % 4] * (e[1] - e[0]);
            const double bottom = e[2] + SHARES[i % 4] * (e[3] - e[2]);
            assert_near(network.outputs[1][16 + i], top + SHARES[i / 4] * (bottom - top), 1e-5);
        }
    }
    network_free(&network);
    net_graph_free(&graph);
    text_free(&file);
}

static bool is_read(const Text *file, size_t size)
{
    // A copy of the exact size, so that a sanitizer sees any read past its end.
    uint8_t *bytes = memcpy(NEW(uint8_t, size), file->bytes, size);
    NetGraph graph;
    Error error = {0};
    const bool ok = tflite_read(bytes, size, &graph, &error);
    assert_true(ok || (error.fault == FAULT_DATA && error.message[0] != '\0'));
    net_graph_free(&graph);
    free(bytes);
    return ok;
}

static void a_cut_or_changed_model_is_refused_or_sound(void **state)
{
    Text file = tiny_model();
    int refused = 0;
    for (size_t i = 0; i < file.length; i++) {
        // The last few bytes are a field that is never needed.
        require(!is_read(&file, i) || i + 8 > file.length, "%zu bytes were enough", i);
        for (int bit = 0; bit < 8; bit += 7) {
            file.bytes[i] ^= (char)(1 << bit);
            refused += !is_read(&file, file.length);
            file.bytes[i] ^= (char)(1 << bit);
        }
    }
    assert_true(refused > 1000);
    text_free(&file);
}

static void missing_and_wrong_weights_say_how_to_get_them(void **state)
{
    NetGraph graph;
    Error error;
    setenv("THRONG_MODELS", ".", 1);
    assert_false(weights_read(WEIGHTS_DETECTOR, &graph, &error));
    assert_int_equal(error.fault, FAULT_UNAVAILABLE);
    assert_mentions(error.message, "THRONG_MODELS");
    assert_mentions(error.message, "make models");

    Text file = tiny_model();
    write_bytes("pose_detection.tflite", file.bytes, file.length);
    assert_false(weights_read(WEIGHTS_DETECTOR, &graph, &error));
    assert_int_equal(error.fault, FAULT_UNAVAILABLE);
    assert_mentions(error.message, "pose_detection.tflite: the model is damaged");
    text_free(&file);
}

static void a_package_with_other_contents_installs_nothing(void **state)
{
    assert_refused(69,
                   "mkdir package && echo other >package/pose_solution_packed_assets.data && "
                   "POSE_PACKAGE=package \"$ROOT/packaging/models.sh\" models",
                   "is not that of @mediapipe/pose");
    assert_string_equal(shell("ls -A models")->out, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_layer_gives_what_its_definition_does),
        cmocka_unit_test(a_cut_or_changed_model_is_refused_or_sound),
        cmocka_unit_test(missing_and_wrong_weights_say_how_to_get_them),
        cmocka_unit_test(a_package_with_other_contents_installs_nothing),
    };
    return RUN_TESTS(tests);
}
