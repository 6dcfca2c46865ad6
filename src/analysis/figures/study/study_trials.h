// A study's trials.csv, as its figures need it.
#ifndef THRONG_ANALYSIS_FIGURES_STUDY_STUDY_TRIALS_H
#define THRONG_ANALYSIS_FIGURES_STUDY_STUDY_TRIALS_H

#include "analysis/figures/figure_set.h"
#include "io/table/labels.h"
#include "math/stats/sample.h"

typedef struct {
    const char *name, *label; // the label has its unit
    const double *values;     // by row; NAN where undefined
    bool is_rating;
    const char *wording; // for a caption: a sentence after a space, or empty
    Span scale;          // of a rating, if it is known
} TrialColumn;

typedef struct {
    const char *folder;
    FigureSet *figure_set;
    Table table;
    size_t rows;
    Labels participants, orders, conditions;
    Labels positions;    // the trials' numbers; it has none if the table lacks them
    bool *is_synthetic;  // by row
    const char *warning; // for a title: that data are synthetic; else NULL
    LIST(TrialColumn) columns;
    Pool pool;
} StudyTrials;

// It needs study_trials_free even after a failure.
MUST_USE bool study_trials_read(StudyTrials *study, const char *folder, FigureSet *figure_set,
                                Error *error);
void study_trials_free(StudyTrials *study);

// NULL if there is none.
const TrialColumn *study_column(const StudyTrials *study, const char *name);

// One value for each participant at each level of a factor: the mean of their trials there.
typedef struct {
    const double *values; // level by level; NAN where a participant has none
    size_t levels, participants;
} ParticipantMeans;

// Of the participants who had this order, or of all for NO_LABEL.
ParticipantMeans participant_means(const StudyTrials *study, const TrialColumn *column,
                                   const Labels *factor, uint32_t order, Pool *pool);

static inline double participant_mean(const ParticipantMeans *means, size_t level, size_t who)
{
    return means->values[level * means->participants + who];
}

// Those of one level that are not missing.
Sample participant_sample(const ParticipantMeans *means, size_t level, Pool *pool);

// These mark a caption and a figure's data as synthetic, where they are. The first frees the
// figure.
void study_add_figure(StudyTrials *study, const char *stem, const char *caption, Figure *figure,
                      OutputTable *data);
void study_add_table(StudyTrials *study, const char *stem, const char *caption, OutputTable *table);

// study_design.c: puts the conditions in the protocol's order, and gives ratings their scales.
void study_apply_design(StudyTrials *study);

// study_values.c: measures and ratings.
void study_draw_by_condition(StudyTrials *study, const TrialColumn *const *columns, size_t count);
void study_draw_by_order(StudyTrials *study, const TrialColumn *const *columns, size_t count);
void study_draw_by_position(StudyTrials *study, const TrialColumn *const *columns, size_t count);
void study_draw_zones(StudyTrials *study);

// study_paths.c
MUST_USE bool study_draw_paths(StudyTrials *study, Progress progress, Error *error);

#endif
