#include "experiment/calibration/inputs.h"

#include "base/hash.h"
#include "base/number.h"
#include "base/version.h"

#include <inttypes.h>

static void add_checksum(const char *name, const char *what, uint64_t hash, Text *out)
{
    text_print(out, "%s%s: checksum %016" PRIx64 "\n", name, what, hash);
}

static void describe_recording(const RecordedRun *run, const char *role, Text *out)
{
    const FlowMeterSetup *setup = &run->meter.setup;
    Text data = {0};
    text_print(&data, "%s\n%s\n%d %d", run->row.area != NULL ? run->row.area : "",
               run->row.line != NULL ? run->row.line : "", setup->first_frame, setup->last_frame);
    for (CrowdQuantity quantity = 0; quantity < CROWD_QUANTITY_COUNT; quantity++)
        text_print(&data, " %s", number_exact(run->measured.values[quantity]).text);
    for (size_t i = 0; i < run->donor.inputs.count; i++) {
        if (strcmp(run->donor.inputs.items[i].name, SETTINGS_INPUT) != 0)
            text_print(&data, "\n%s", run->donor.inputs.items[i].text);
    }
    const Text *settings = &run->donor.resolved;
    text_print(out, "recording %s: %s\n", run->row.name, role);
    add_checksum("the data of ", run->row.name, hash_add(HASH_START, data.bytes, data.length), out);
    add_checksum("the settings of ", run->row.name,
                 hash_add(HASH_START, settings->bytes, settings->length), out);
    text_free(&data);
}

// The version alone would not tell that somebody has changed a model and built it again.
static bool describe_simulator(const Calibration *calibration, Text *out, Error *error)
{
    Pool pool = {0};
    uint64_t hash = HASH_START;
    bool ok = true;
    const Words settings = objective_settings(&calibration->fitted, calibration->start, &pool);
    for (size_t i = 0; ok && i < calibration->recordings.count; i++) {
        SimulatedRun simulated;
        ok = simulate_recording(&calibration->recordings.runs[i],
                                (SimulationRequest){settings.items, settings.count, .seed = 1},
                                &simulated, error) ||
             FAIL_AT(error, "at the starting values");
        for (CrowdQuantity quantity = 0; ok && quantity < CROWD_QUANTITY_COUNT; quantity++) {
            const NumberText number = number_exact(simulated.reading.values[quantity]);
            hash = hash_add(hash, number.text, strlen(number.text));
        }
    }
    add_checksum("what this build of Throng simulates", "", hash, out);
    pool_free(&pool);
    return ok;
}

bool calibration_describe_inputs(const Calibration *calibration, Text *out, Error *error)
{
    const CalibrationRequest *request = calibration->request;
    text_print(out, "version: %s\n", THRONG_VERSION);
    for (size_t k = 0; k < request->keys.count; k++) {
        const FittedKey *key = &request->keys.items[k];
        text_print(out, "--fit %s: %s to %s, from %s\n", key->name, number_exact(key->low).text,
                   number_exact(key->high).text, number_exact(calibration->start[k]).text);
    }
    text_print(out, "--seeds: ");
    seeds_print(&request->seeds, out);
    text_print(out, "\n");
    for (size_t i = 0; i < calibration->fitted.recordings.count; i++)
        describe_recording(calibration->fitted.recordings.items[i], "fitted", out);
    for (size_t i = 0; i < calibration->test.recordings.count; i++)
        describe_recording(calibration->test.recordings.items[i], "test", out);
    if (request->criteria_path != NULL)
        add_checksum("--criteria", "", calibration->fitted.criteria_hash, out);
    else
        text_print(out, "--criteria: none\n");
    return describe_simulator(calibration, out, error);
}
