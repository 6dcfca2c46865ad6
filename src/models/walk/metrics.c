// What a run of the walk model reports.
#include "models/walk/state.h"

enum { ARRIVED, EVACUATION_TIME, TRAVEL_TIME, PROGRESS };
const MetricInfo WALK_METRICS[] = {
    [ARRIVED] = {"arrived", "Arrived", "people",
                 "The number of agents who reached their goal or an exit."},
    [EVACUATION_TIME] =
        {"evacuation_time", "Evacuation time", "s",
         "The time at which the last agent arrived. It is undefined unless the run finished."},
    [TRAVEL_TIME] = {"travel_time", "Travel time", "s",
                     "The mean time from entering to arriving, over those who arrived. It includes "
                     "their waits."},
    [PROGRESS] =
        {"progress", "Progress", "m/s",
         "The mean rate at which an agent's shortest path to its goal became shorter. Time spent "
         "being served, or waiting in a place or for an exit to open, is left out."},
    {0},
};

enum { ENTRY_DELAY, TIME_95, MOST_EXIT_CHANGES };
const MetricInfo WALK_LATER_METRICS[] = {
    [ENTRY_DELAY] = {"entry_delay", "Entry delay", "s",
                     "The mean time that an agent waited to enter because its start was taken, "
                     "over all whose start time had come."},
    [TIME_95] = {"time_95", "Time for 95% to arrive", "s",
                 "The time by which 95% of the agents had arrived. It is undefined if fewer did."},
    [MOST_EXIT_CHANGES] =
        {"most_exit_changes", "Most changes of exit", "count",
         "The most times that any one agent changed from one exit to another on the way."},
    {0},
};

void walk_measure(const Sim *sim, double *values)
{
    const WalkState *walk = sim->state;
    const double dt = sim->scenario->run.dt;
    values[ARRIVED] = walk->arrived;
    values[EVACUATION_TIME] = sim->status == STATUS_FINISHED ? walk->end_time : NAN;
    values[TRAVEL_TIME] = ratio(walk->travel_ticks * dt, walk->arrived);
    values[PROGRESS] =
        ratio(walk_total_progress(sim), (double)(sim->agent_steps - walk->waited_steps) * dt);
}

void walk_measure_later(const Sim *sim, double *values)
{
    const WalkState *walk = sim->state;
    const EntryQueue *queue = &sim->entry_queue;
    values[ENTRY_DELAY] = ratio(sim_seconds(sim, (double)queue->waited_ticks),
                                sim->crowd.count - queue->count + queue->due);
    values[TIME_95] = walk->time_95;
    uint32_t most = 0;
    for (uint32_t agent = 0; walk->exit_changes != NULL && agent < sim->crowd.count; agent++)
        most = max_u32(most, walk->exit_changes[agent]);
    values[MOST_EXIT_CHANGES] = most;
}
