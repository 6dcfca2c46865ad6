#include "synthesis/detection/team.h"

#include "base/maths.h"

#include <stdlib.h>

static void read_models(void *context, Range range)
{
    SearchTeam *team = context;
    Error *error = &team->workers[range.worker].error;
    for (WeightsName name = range.begin; name < range.end && error->fault == FAULT_NONE; name++) {
        if (!weights_read(name, &team->graphs[name], error))
            return;
    }
}

bool team_start(SearchTeam *team, uint32_t threads, Error *error)
{
    team->threads = min_u32(threads, MAX_WORKERS);
    return team_run(team, WEIGHTS_COUNT, read_models, team, error);
}

bool team_run(SearchTeam *team, size_t count, RangeJob *job, void *context, Error *error)
{
    parallel_for((uint32_t)count, 1, team->threads, job, context);
    for (size_t i = 0; i < MAX_WORKERS; i++) {
        if (team->workers[i].error.fault != FAULT_NONE) {
            *error = team->workers[i].error;
            return false;
        }
    }
    return true;
}

Network *team_network(const SearchTeam *team, SearchWorker *worker, WeightsName name)
{
    Network *network = &worker->networks[name];
    const bool is_ready =
        worker->error.fault == FAULT_NONE &&
        (network->runtime != NULL || network_create(&team->graphs[name], network, &worker->error));
    return is_ready ? network : NULL;
}

void team_free(SearchTeam *team)
{
    for (size_t i = 0; i < MAX_WORKERS; i++) {
        for (size_t k = 0; k < WEIGHTS_COUNT; k++)
            network_free(&team->workers[i].networks[k]);
        free(team->workers[i].heads.items);
    }
    for (size_t k = 0; k < WEIGHTS_COUNT; k++)
        net_graph_free(&team->graphs[k]);
}
