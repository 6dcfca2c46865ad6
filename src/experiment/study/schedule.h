// A participant's trials in their order, which follows from the number in their ID alone.
#ifndef THRONG_EXPERIMENT_STUDY_SCHEDULE_H
#define THRONG_EXPERIMENT_STUDY_SCHEDULE_H

#include "experiment/study/protocol.h"

typedef struct {
    const TrialCondition *condition;
    uint32_t number; // from 1; the practice has 0
    bool is_reversed;
    uint64_t seed, look_seed; // 0 leaves the scenario's own
} ScheduledTrial;

typedef struct {
    ScheduledTrial trials[MAX_TRIAL_CONDITIONS + 1]; // by number; the first may have no condition
    uint32_t count;                                  // without the practice
} TrialSchedule;

// Refuses an ID that ends in no digits, or that cannot name a folder.
MUST_USE bool participant_number(const char *id, uint32_t *number, Error *error);

TrialSchedule schedule_for(const Protocol *protocol, uint32_t participant);

// After so many participants the orders repeat; 0 if they are shuffled.
uint32_t schedule_order_count(const Protocol *protocol);

// Such as "low > high > medium".
const char *schedule_order(const TrialSchedule *schedule, Pool *pool);

#endif
