// One stage of longer work, which reports from 0 to 1 as if it were the whole.
#ifndef THRONG_BASE_PROGRESS_STAGE_H
#define THRONG_BASE_PROGRESS_STAGE_H

#include "base/progress.h"

typedef struct {
    Progress whole;
    double start, share;
} ProgressStage;

static inline bool progress_stage_update(void *context, double share)
{
    const ProgressStage *stage = context;
    return progress_report(stage->whole, stage->start + stage->share * share);
}

static inline Progress progress_of_stage(ProgressStage *stage)
{
    return (Progress){progress_stage_update, stage};
}

#endif
