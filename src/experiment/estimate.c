#include "experiment/estimate.h"

#include "base/clock.h"

#include <stdio.h>
#include <stdlib.h>

enum { POINTS_TRIED = 6 };

static const double TRIAL_SECONDS = 0.05;
static const double ROW_BYTES = 900;     // in runs.csv and in the journal
static const double TRACE_BYTES = 20000; // of an empty trace

typedef struct {
    double started, first_step; // on the clock
    double share;
} TimedRun;

typedef struct {
    double seconds, bytes;
} RunCost;

static bool until_time_is_up(void *context, double share)
{
    TimedRun *trial = context;
    if (trial->share == 0)
        trial->first_step = clock_seconds();
    trial->share = share;
    return clock_seconds() - trial->first_step < TRIAL_SECONDS;
}

static double trace_bytes(const Scenario *scenario, double seconds)
{
    if (scenario->trace.fps == 0)
        return 0;
    double row = 16 + sizeof(float); // position and heading
    for (size_t i = 0; i < scenario->model->channel_count; i++)
        row += (double)channel_size(&scenario->model->channels[i]);
    return TRACE_BYTES + (seconds * scenario->trace.fps + 1) * scenario->people.count * row;
}

static RunCost try_run(const Scenario *scenario, Kernel kernel)
{
    TimedRun trial = {.started = clock_seconds()};
    RunResult result = {0};
    Error error = {0};
    const bool is_whole = run_recorded(
        scenario, (RunOptions){kernel, 1, {until_time_is_up, &trial}}, NULL, &result, &error);
    run_result_free(&result);
    const double now = clock_seconds();
    if (is_whole || trial.share == 0)
        return (RunCost){now - trial.started,
                         is_whole ? trace_bytes(scenario, trial.share * scenario->run.duration)
                                  : 0};
    return (RunCost){trial.first_step - trial.started + (now - trial.first_step) / trial.share,
                     trace_bytes(scenario, scenario->run.duration)};
}

static double two_digits(double value)
{
    char text[32];
    snprintf(text, sizeof text, "%.1e", value);
    return strtod(text, NULL);
}

OutputTable estimate_sweep(const Experiment *experiment, const Scenario *donor, RunOptions options)
{
    const uint64_t tried = min_size(experiment->points, POINTS_TRIED);
    const double runs = (double)experiment_runs(experiment);
    RunCost total = {0, ROW_BYTES * runs};
    for (uint64_t i = 0; i < tried; i++) {
        LoadedPoint loaded = {0};
        Error fails_at_once;
        const uint64_t point = tried > 1 ? i * (experiment->points - 1) / (tried - 1) : 0;
        if (point_load(&loaded, experiment, point, NULL,
                       (ScenarioSource){.donor = donor, .threads = options.threads},
                       &fails_at_once)) {
            const RunCost cost = try_run(&loaded.scenario, options.kernel);
            total.seconds += cost.seconds * runs / (double)tried;
            total.bytes += cost.bytes * runs / (double)tried;
        }
        point_free(&loaded);
    }
    OutputTable output_table = OUTPUT_TABLE_WITH_HEADER("quantity", "value");
    output_table_add_quantity(&output_table, "runs", runs);
    output_table_add_quantity(&output_table, "points", (double)experiment->points);
    output_table_add_quantity(&output_table, "seeds", (double)experiment->seeds.count);
    output_table_add_quantity(&output_table, "threads", options.threads);
    output_table_add_quantity(&output_table, "estimated_cpu_hours",
                              two_digits(total.seconds / 3600));
    output_table_add_quantity(&output_table, "estimated_time_seconds",
                              two_digits(total.seconds / fmin(options.threads, runs)));
    output_table_add_quantity(&output_table, "estimated_disk_megabytes",
                              two_digits(total.bytes / 1e6));
    return output_table;
}
