// Reads the head log and the observation points that a trial's folder holds.
#ifndef THRONG_EXPERIMENT_STUDY_TRIAL_FILES_H
#define THRONG_EXPERIMENT_STUDY_TRIAL_FILES_H

#include "io/recordings/head_rows.h"

// In DIR/participants/ID/trial-NN. The last is name,x,y,radius, with floor in a building, in the
// order of the visits. It is there only if the trial had observation points.
#define TRIAL_TRACE "trace.h5"
#define TRIAL_HEAD_LOG "head.csv"
#define TRIAL_POINTS "points.csv"

typedef struct {
    const char *name;
    Point at;
    double radius;
    double floor; // its height, or NAN outside a building
} TrialPoint;

// The one rule for the chime and for the time at a point.
bool trial_point_holds(const TrialPoint *point, Point at, double floor);

typedef struct {
    HeadRows head;
    TrialPoint *points; // in the order of the visits
    size_t point_count;
} TrialFiles;

MUST_USE bool trial_files_read(TrialFiles *files, const char *folder, Pool *pool, Error *error);

// Whether a row is measured: the head was tracked, and the scene was playing before it.
static inline bool head_row_counts(const HeadRow *row)
{
    return row->is_focused && !row->is_paused && head_row_is_placed(row);
}

// The seconds for which a row stands, which is until the next one. 0 for one that does not count.
double head_row_seconds(const HeadRows *rows, size_t row);

#endif
