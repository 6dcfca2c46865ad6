// The models, and the threads that run them.
#ifndef THRONG_SYNTHESIS_DETECTION_TEAM_H
#define THRONG_SYNTHESIS_DETECTION_TEAM_H

#include "base/parallel.h"
#include "synthesis/detection/heads.h"
#include "synthesis/detection/weights.h"

// Each has its own copy of the models, of about 150 MB.
enum { MAX_WORKERS = 4 };

typedef struct {
    Network networks[WEIGHTS_COUNT];
    DetectedHeads heads;
    Error error;
} SearchWorker;

// Starts zeroed.
typedef struct {
    NetGraph graphs[WEIGHTS_COUNT];
    SearchWorker workers[MAX_WORKERS];
    uint32_t threads;
} SearchTeam;

// Reads the models. The team needs team_free either way.
MUST_USE bool team_start(SearchTeam *team, uint32_t threads, Error *error);

// As parallel_for. It fails if a job has set its worker's error.
MUST_USE bool team_run(SearchTeam *team, size_t count, RangeJob *job, void *context, Error *error);

// Made on first use. NULL once the worker has failed.
Network *team_network(const SearchTeam *team, SearchWorker *worker, WeightsName name);

void team_free(SearchTeam *team);

#endif
