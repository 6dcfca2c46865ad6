#include "experiment/validation/simulated_run.h"

#include "base/number.h"
#include "base/ticks.h"
#include "engine/sim/frame_sampler.h"
#include "engine/sim/scenario_load.h"
#include "io/table/file.h"
#include "models/registry.h"

#include <stdlib.h>

// How long a simulation may go on after its recording has ended.
static const double SPARE_SECONDS = 600;

static const struct {
    const char *section, *key, *reason;
} FIXED_KEYS[] = {
    {"world", "geometry", "the column 'geometry' gives the plan"},
    {"crowd", "people", "the recording gives the people"},
    {"crowd", "agents", "the recording gives the people"},
    {"run", "seed", "--seeds gives the seeds"},
    {"trace", "fps", "a simulation is measured at its recording's frame rate"},
    {"measure", NULL, "the columns 'area', 'line' and 'frames' say what is measured"},
};

static bool add_setting(Settings *settings, const char *assignment, const char *place, Error *error)
{
    if (!settings_override(settings, assignment, place, error))
        return false;
    const Setting *added = &settings->list.items[settings->list.count - 1];
    for (size_t i = 0; i < COUNT_OF(FIXED_KEYS); i++) {
        if (text_same_name(added->section, FIXED_KEYS[i].section) &&
            (FIXED_KEYS[i].key == NULL || text_same_name(added->key, FIXED_KEYS[i].key)))
            return FAIL(error, FAULT_DATA, "%s: leave out %s.%.60s, since %s", place,
                        added->section, added->key, FIXED_KEYS[i].reason);
    }
    return true;
}

static void add_own(Settings *settings, const RecordingRow *row, const char *section,
                    const char *key, const char *value)
{
    LIST_PUSH(settings->list,
              (Setting){section, key, pool_copy(&settings->pool, value), .place = row->place});
}

static bool gather_settings(const RecordingRow *row, double duration, const char *const *extra,
                            size_t count, Settings *settings, Error *error)
{
    *settings = (Settings){.file = row->table};
    add_own(settings, row, "run", "model", "walk");
    add_own(settings, row, "run", "duration", number_exact(duration).text);
    add_own(settings, row, "world", "geometry", "geometry");
    add_own(settings, row, "crowd", "people", "people");
    for (size_t i = 0; i < row->setting_count; i++) {
        if (!add_setting(settings, row->settings[i], row->place, error)) {
            error->fault = FAULT_DATA;
            return false;
        }
        // As in a scenario's file, so that a path is relative to the table.
        settings->list.items[settings->list.count - 1].overrides = false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!add_setting(settings, extra[i], "--set", error))
            return false;
    }
    return true;
}

// The plan and the people are in memory, and any other file that a setting names is read here.
static bool gather_inputs(const char *geometry, const char *people, Settings *settings,
                          TraceHeader *header, Error *error)
{
    Pool *pool = &settings->pool;
    size_t count = 0;
    const Section **sections = pool_adopt(pool, (void *)scenario_sections(MODELS, &count));
    if (!settings_check(settings, sections, count, error))
        return false;
    TraceInput *inputs = POOL_NEW(pool, TraceInput, settings->list.count);
    *header = (TraceHeader){.inputs = inputs};
    for (size_t i = 0; i < settings->list.count; i++) {
        const Setting *setting = &settings->list.items[i];
        const Section *section = NULL;
        const Key *key = NULL;
        if (!sections_find(sections, count, setting->section, setting->key, &section, &key, error))
            return false;
        if (key->type != KEY_FILE || settings_find(settings, section->name, key->name) != setting)
            continue;
        TraceInput *input = &inputs[header->input_count++];
        input->name = pool_print(pool, "%s.%s", section->name, key->name);
        input->text = strcmp(input->name, "world.geometry") == 0 ? geometry
                      : strcmp(input->name, "crowd.people") == 0 ? people
                                                                 : NULL;
        if (input->text != NULL)
            continue;
        Text text;
        if (!table_file_read(settings_locate(settings, setting, pool), NULL,
                             (size_t)key->high * MEBIBYTE, &text, error))
            return FAIL_AT(error, "%s: %s", setting->place, input->name);
        input->text = pool_adopt(pool, text.bytes);
    }
    return true;
}

bool simulation_check_settings(const RecordingRow *row, const char *const *settings, size_t count,
                               Error *error)
{
    Settings gathered;
    Scenario scenario = {0};
    TraceHeader inputs;
    const bool ok =
        gather_settings(row, SPARE_SECONDS, settings, count, &gathered, error) &&
        gather_inputs("", "", &gathered, &inputs, error) &&
        scenario_load(&scenario,
                      (ScenarioSource){&gathered, MODELS, &inputs, .settings_only = true}, error);
    scenario_free(&scenario);
    settings_free(&gathered);
    return ok;
}

// The table of people exists only in memory, so its name and line would mean nothing to the user.
static bool fail_in(const RecordedRun *run, Error *error)
{
    const char *person = strstr(error->message, ": person ");
    if (person != NULL) {
        memmove(error->message, person + 2, strlen(person + 2) + 1);
        if (strstr(error->message, "outside the walkable area") != NULL)
            error_append(error, "; the plan must hold both ends of every track");
    }
    return recording_row_fail_at(&run->row, error);
}

static bool load_scenario(const RecordedRun *run, SimulationRequest request, const Scenario *donor,
                          Settings *settings, Scenario *scenario, Error *error)
{
    TraceHeader inputs;
    if (!gather_settings(&run->row, ceil(run->seconds + SPARE_SECONDS), request.settings,
                         request.setting_count, settings, error))
        return false;
    add_own(settings, &run->row, "trace", "fps", number_exact(run->meter.setup.fps).text);
    return gather_inputs(run->row.geometry, run->people, settings, &inputs, error) &&
           (scenario_load(scenario,
                          (ScenarioSource){settings, MODELS, &inputs, .threads = 1, .donor = donor},
                          error) ||
            fail_in(run, error));
}

static bool start(const RecordedRun *run, const Scenario *scenario, uint64_t seed, Sim *sim,
                  Error *error)
{
    return sim_start(sim, scenario, (SimOptions){seed, KERNEL_AUTO, 1}, error) ||
           fail_in(run, error);
}

bool simulation_prepare(RecordedRun *run, const char *const *settings, size_t count, Error *error)
{
    Sim sim = {0};
    const SimulationRequest request = {.settings = settings, .setting_count = count};
    const bool ok = load_scenario(run, request, NULL, &run->settings, &run->donor, error) &&
                    start(run, &run->donor, 1, &sim, error);
    sim_free(&sim);
    return ok;
}

// Returns whether the meter has seen all that its window needs.
static bool measure_tick(const RecordedRun *run, FrameSampler *sampler, CrowdMeter *meter)
{
    const Crowd *crowd = &sampler->sim->crowd;
    bool is_over = false;
    Frame frame;
    while (sampler_next_frame(sampler, &frame)) {
        // A trace keeps single precision, and measuring one should give the same numbers.
        for (uint32_t row = 0; !sampler->header.is_wide && row < frame.count; row++) {
            sampler->x[row] = (float)frame.x[row];
            sampler->y[row] = (float)frame.y[row];
        }
        const int64_t number = (int64_t)frame.number + run->time_origin;
        if (number > INT32_MAX)
            return true;
        const uint32_t *people =
            frame.count == crowd->present_count ? crowd->present : sampler->shown;
        crowd_meter_add_frame(
            meter, &(FlowMeterFrame){(int32_t)number, frame.count, people, frame.x, frame.y});
        is_over |= frame.count > 0 && number - meter->setup.frame_step >= meter->setup.last_frame;
    }
    return is_over;
}

static double mean_entry_delay(const Sim *sim)
{
    const People *people = &sim->scenario->people;
    const double dt = sim->scenario->run.dt;
    double ticks = 0;
    uint32_t count = 0;
    for (uint32_t agent = 0; agent < people->count; agent++) {
        const double due = seconds_to_ticks(people->start_time[agent], dt, TICK_AT_OR_AFTER);
        if (due > sim->tick)
            continue;
        ticks += min_u32(entry_queue_tick(&sim->entry_queue, agent), sim->tick) - due;
        count++;
    }
    return ratio(ticks * dt, count);
}

static void play(const RecordedRun *run, SimulationRequest request, Sim *sim,
                 SimulatedRun *simulated)
{
    FlowMeterSetup setup = run->meter.setup;
    setup.keeps_series = request.keeps_detail;
    simulated->meter = crowd_meter_start(setup, &run->plan, sim->crowd.count);
    FrameSampler sampler;
    sampler_start(&sampler, sim);
    bool is_over = measure_tick(run, &sampler, &simulated->meter);
    while (sim->status == STATUS_RUNNING && (!is_over || request.finishes)) {
        sim_step(sim);
        is_over = is_over || measure_tick(run, &sampler, &simulated->meter);
    }
    sampler_free(&sampler);
    simulated->reading = crowd_meter_read(&simulated->meter);
    simulated->entry_delay = mean_entry_delay(sim);
    simulated->status = sim->status;
    if (!request.keeps_detail)
        crowd_meter_free(&simulated->meter);
}

bool simulate_recording(const RecordedRun *run, SimulationRequest request, SimulatedRun *simulated,
                        Error *error)
{
    *simulated = (SimulatedRun){0};
    Settings settings = {0};
    Scenario scenario = {0};
    Sim sim = {0};
    const bool ok = load_scenario(run, request, &run->donor, &settings, &scenario, error) &&
                    start(run, &scenario, request.seed, &sim, error);
    if (ok)
        play(run, request, &sim, simulated);
    sim_free(&sim);
    scenario_free(&scenario);
    settings_free(&settings);
    return ok;
}
