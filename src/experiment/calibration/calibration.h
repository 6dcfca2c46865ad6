// What `crowdrun calibrate` is asked to do, its checked inputs, and what it has found.
#ifndef THRONG_EXPERIMENT_CALIBRATION_CALIBRATION_H
#define THRONG_EXPERIMENT_CALIBRATION_CALIBRATION_H

#include "experiment/calibration/evaluation.h"
#include "experiment/calibration/identifiability.h"
#include "experiment/calibration/search.h"

enum { MAX_EVALUATIONS = 20000, MAX_CALIBRATION_SEEDS = 1000 };

static inline size_t usual_budget(size_t key_count)
{
    return 30 * (key_count + 1);
}

typedef enum { SCOPE_AUTO, SCOPE_LOCAL, SCOPE_GLOBAL } SearchScope;

typedef struct {
    const char *path, *folder;
    FittedKeys keys;
    Words settings, test_names;
    const char *criteria_path, *data_folder; // each may be NULL
    double criteria_weight;
    Seeds seeds;
    size_t budget; // 0 for the usual
    SearchScope scope;
    uint32_t threads;
} CalibrationRequest;

typedef struct {
    double mean_error, worst_error; // absolute, over the recordings' quantities
    double missed_checks;
    double cost;
} FitScore;

typedef enum { SET_FITTED, SET_FITTED_FRESH, SET_TEST, SET_TEST_FRESH, SET_COUNT } ScoredSet;

// Must not move in memory once it is prepared.
typedef struct {
    const CalibrationRequest *request;
    RecordingTable recordings;
    Criteria criteria;
    FitObjective fitted, test; // the second may have no recordings
    Seeds fresh_seeds;
    size_t budget;
    bool is_global;
    double start[MAX_FITTED_KEYS];
    bool starts_unchanged; // the start is what the settings already are
    Evaluator evaluator;
    char status[96]; // of the work so far, for a progress bar

    FitSearch search;
    const char *first_fault; // of the trials that could not be simulated
    double values[MAX_FITTED_KEYS];
    FitScore before[SET_COUNT], after[SET_COUNT];
    KeyFinding findings[MAX_FITTED_KEYS];
    Text notes; // a line each
    Pool pool;
} Calibration;

// Reads and checks the inputs, and writes nothing. It needs calibration_free either way.
MUST_USE bool calibration_prepare(Calibration *calibration, const CalibrationRequest *request,
                                  Progress progress, Error *error);
void calibration_free(Calibration *calibration);

#endif
