// The tables of a study's folder: each trial's own, and those that gather all finished trials.
#ifndef THRONG_EXPERIMENT_STUDY_STUDY_TABLES_H
#define THRONG_EXPERIMENT_STUDY_STUDY_TABLES_H

#include "experiment/study/course.h"
#include "experiment/study/study_folder.h"

typedef struct {
    int32_t value;
    double seconds; // that the item was shown
} RatingAnswer;

// Starts zeroed; release `measures.metrics.items` with free().
typedef struct {
    const ScheduledTrial *trial;
    const char *order;
    TrialEnding ended_by;
    Summary measures;
    RatingAnswer answers[MAX_RATING_ITEMS];
    size_t answer_count;
} TrialRecord;

// Refuses an item or a score that has the name of one of the tables' other columns.
MUST_USE bool study_check_columns(const Protocol *protocol, Error *error);

// Each writes into a trial's folder. The last marks the trial as finished.
MUST_USE bool study_write_points(const char *trial, const TrialCourse *course, Error *error);
MUST_USE bool study_write_answers(const StudyFolder *folder, const Protocol *protocol,
                                  const TrialRecord *record, Error *error);
MUST_USE bool study_write_row(const StudyFolder *folder, const Protocol *protocol,
                              const TrialRecord *record, Error *error);

// Makes trials.csv and ratings.csv from the finished trials, unless they are up to date. A trial
// whose row cannot be read is left out, with a warning.
MUST_USE bool study_gather(const StudyFolder *folder, const Protocol *protocol, Text *notes,
                           Error *error);

#endif
