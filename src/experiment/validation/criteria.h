// A table of criteria: what the runs of some experiments must give. crowdrun-validate(1) has its
// columns.
#ifndef THRONG_EXPERIMENT_VALIDATION_CRITERIA_H
#define THRONG_EXPERIMENT_VALIDATION_CRITERIA_H

#include "experiment/validation/reference_curve.h"

#include <math.h>

// Within the folder of shipped files.
#define SHIPPED_CRITERIA "walk/criteria.csv"

typedef struct {
    const char *const *items;
    size_t count;
} Assignments;

// A quantity of a run, times a constant.
typedef struct {
    const char *words; // as the table has it; NULL for none
    const char *name;  // of a metric, or of two with a slash between them
    double factor;
    const char *label; // for an axis, or NULL
} ScaledQuantity;

typedef enum { COMBINE_MEAN, COMBINE_EVERY } Combination;
extern const char *const COMBINATION_NAMES[];

// An experiment with some settings. Criteria that name the same share its runs.
typedef struct {
    const char *place; // of the first row that names it
    const char *path;
    Assignments settings;
} CriteriaExperiment;

typedef struct {
    const char *place; // "criteria.csv:3"
    const char *scene, *name, *source;
    size_t experiment;
    Assignments where;       // picks points of the sweep; none picks all
    Assignments relative_to; // picks points whose mean divides each value
    Assignments by;          // names of swept keys; each set of their values is one check
    bool is_by_all;          // each point is a check
    ScaledQuantity quantity, x;
    Combination combination;
    double low, high;     // infinite where there is no limit
    ReferenceCurve curve; // gives the limits instead, if it has points
} Criterion;

static inline bool criterion_is_judged(const Criterion *criterion)
{
    return criterion->curve.count > 0 || isfinite(criterion->low) || isfinite(criterion->high);
}

typedef struct {
    LIST(Criterion) rows;
    LIST(CriteriaExperiment) experiments;
    Words input_paths;
    Text notes; // a line each
    Pool pool;
} Criteria;

// `data_folder` holds the curves that the table names as DATA/FILE. Where it is NULL or lacks one,
// that criterion is not judged, and gets a note. It needs criteria_free either way.
MUST_USE bool criteria_read(Criteria *criteria, const char *path, const char *data_folder,
                            Error *error);
void criteria_free(Criteria *criteria); // takes a zeroed one too

#endif
