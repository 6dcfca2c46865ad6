// The metrics of a run, and the hash of its state.
#include "base/hash.h"
#include "engine/sim/measure_metrics.h"
#include "engine/sim/named_metrics.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

const char *const STATUS_NAMES[] = {"running", "finished", "timeout", "stalled"};

const MetricInfo SIZE_METRICS[] = {
    {"agents", "Agents", "people",
     "The size of the crowd, including anyone who has left or has yet to enter."},
    {"agent_steps", "Agent-steps", "count", "The number of agents present, summed over all steps."},
    {"simulated_time", "Simulated time", "s", "How long the run lasted."},
    {0},
};

const MetricInfo MOTION_METRICS[] = {
    {"distance", "Distance walked", "m", "The mean distance that an agent walked."},
    {"mean_speed", "Mean speed", "m/s",
     "The mean speed over all agent-steps, including those spent standing."},
    {"nearest_neighbour_distance", "Nearest neighbour", "m",
     "The mean distance from an agent's centre to the nearest other's, sampled once a second. It "
     "is undefined for a seated crowd."},
    {"overlaps", "Overlaps", "share",
     "The share of agent-steps in which another body overlaps by more than 5 cm."},
    {0},
};

static void add_model_metrics(const Sim *sim, const MetricInfo *metrics,
                              void (*measure)(const Sim *sim, double *values), Summary *summary)
{
    double *values = NEW(double, metric_count(metrics));
    measure(sim, values);
    summary_add(summary, metrics, values);
    free(values);
}

static void add_motion_metrics(const Sim *sim, Summary *summary)
{
    double walked = 0;
    for (uint32_t agent = 0; agent < sim->crowd.count; agent++)
        walked += sim->crowd.walked[agent];
    const double steps = (double)sim->agent_steps;
    const uint64_t overlaps = sim->motion != NULL ? motion_overlaps(sim->motion) : 0;
    const double values[] = {
        walked / sim->crowd.count, ratio(walked, steps * sim->scenario->run.dt),
        ratio(sim->nearest_sum, (double)sim->nearest_samples), ratio((double)overlaps, steps)};
    summary_add(summary, MOTION_METRICS, values);
}

// The distances walked and the metrics stand for the run's history.
static uint64_t hash_state(const Sim *sim, const Summary *summary)
{
    const Crowd *crowd = &sim->crowd;
    const Model *model = sim->scenario->model;
    uint64_t hash = hash_add(HASH_START, crowd->position, crowd->count * sizeof *crowd->position);
    hash = hash_add(hash, crowd->velocity, crowd->count * sizeof *crowd->velocity);
    hash = hash_add(hash, crowd->walked, crowd->count * sizeof *crowd->walked);
    for (size_t i = 0; i < model->channel_count; i++)
        hash = hash_add(hash, sim_sample(sim, i), crowd->count * channel_size(&model->channels[i]));
    for (size_t i = 0; i < summary->metrics.count; i++)
        hash = hash_add(hash, &summary->metrics.items[i].value, sizeof(double));
    return hash;
}

Summary sim_summarise(const Sim *sim)
{
    const Model *model = sim->scenario->model;
    Summary summary = {0};
    const double sizes[] = {sim->crowd.count, (double)sim->agent_steps,
                            sim_seconds(sim, sim->tick)};
    summary_add(&summary, SIZE_METRICS, sizes);
    add_model_metrics(sim, model->metrics, model->measure, &summary);
    add_motion_metrics(sim, &summary);
    snprintf(summary.status, sizeof summary.status, "%s", STATUS_NAMES[sim->status]);
    snprintf(summary.state_hash, sizeof summary.state_hash, "%016" PRIx64,
             hash_state(sim, &summary));
    // After the hash, since measuring a run does not change it.
    measure_metrics_summarise(sim, &summary);
    if (model->later_metrics != NULL && sim->scenario->run.edition >= EDITION_0_3)
        add_model_metrics(sim, model->later_metrics, model->measure_later, &summary);
    measure_metrics_summarise_directions(sim, &summary);
    if (sim->visitor != NULL)
        visitor_state_summarise(sim->visitor, &sim->crowd, &summary);
    named_metrics_summarise(sim, &summary);
    return summary;
}
