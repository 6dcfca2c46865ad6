// What a participant did in one trial, worked out from the files in the trial's folder.
// docs/trials.md defines each measure.
#ifndef THRONG_EXPERIMENT_STUDY_TRIAL_MEASURES_H
#define THRONG_EXPERIMENT_STUDY_TRIAL_MEASURES_H

#include "base/error.h"
#include "engine/sim/metric_info.h"
#include "experiment/study/trial_files.h"

// Adds to `measures->metrics`, by the names of their columns in trials.csv. Which columns there are
// depends on the trial's points and its scenario's places, but not on the order of the visits.
MUST_USE bool trial_measure(const char *folder, Summary *measures, Error *error);

// The label and unit of such a column; false if it is not one of them.
bool trial_measure_info(const char *column, MetricInfo *info, Pool *pool);

#endif
