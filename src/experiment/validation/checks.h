// Runs the experiments of a table of criteria, and judges them.
#ifndef THRONG_EXPERIMENT_VALIDATION_CHECKS_H
#define THRONG_EXPERIMENT_VALIDATION_CHECKS_H

#include "experiment/validation/criteria.h"
#include "experiment/validation/jobs.h"
#include "experiment/validation/scene_run.h"

typedef enum { CHECK_HOLDS, CHECK_MISSES, CHECK_NOT_JUDGED } CheckResult;
extern const char *const CHECK_RESULT_NAMES[];

// One criterion at one point of its sweep, or at several that it takes together.
typedef struct {
    const Criterion *criterion;
    const SceneQuantity *quantity, *x_quantity; // the second is NULL without an x
    const char *point;  // its name; empty if the criterion takes all points together
    const char *series; // the first part of that name, if it has several; else empty
    size_t runs;
    double x; // the mean over the runs, or NAN
    RunSpread spread;
    // What is judged: the mean or, where every run must hold, the run that lies worst. A NAN
    // misses.
    double value;
    double low, high; // infinite where there is no limit, and NAN beyond the ends of a curve
    CheckResult result;
    const char *worst_run; // its point and seed, if that one run makes the check miss; else empty
} SceneCheck;

// The same criteria give the same checks in the same order, whatever the settings that are not
// swept.
typedef struct {
    LIST(SceneCheck) checks; // by criterion
    size_t judged, missed;
    struct ScenePlan *plans; // by experiment
    size_t plan_count;
    LIST(struct SceneJob) jobs;
    LIST(struct CheckPoints) points; // by check
    Text notes;                      // a line each
    Pool pool;
} SceneChecks;

// Reads and checks the experiments, and lists the checks. The criteria must outlast them, and are
// only read, so threads may each prepare and run their own. They need checks_free either way.
MUST_USE bool checks_prepare(SceneChecks *checks, const Criteria *criteria,
                             const ValidationRequest *request, Error *error);

// A run that cannot start, as when its crowd does not fit, gives undefined values and a note.
MUST_USE bool checks_run(SceneChecks *checks, const ValidationRequest *request, Error *error);

void checks_free(SceneChecks *checks); // takes zeroed ones too

// The seeds of one of the criteria's experiments.
const Seeds *checks_seeds(const SceneChecks *checks, size_t experiment);

#endif
