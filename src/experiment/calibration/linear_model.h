// How each result changes with each key near one set of values, and the steps that this favours.
#ifndef THRONG_EXPERIMENT_CALIBRATION_LINEAR_MODEL_H
#define THRONG_EXPERIMENT_CALIBRATION_LINEAR_MODEL_H

#include "experiment/calibration/fitted_keys.h"
#include "experiment/calibration/targets.h"

typedef struct {
    double *values;  // by key
    double *results; // by target
    double cost;     // infinite if these values cannot be simulated
} SearchTrial;

typedef struct {
    FittedKeys keys;
    FitTargets targets;
    double *slopes; // over a key's whole range; by key, and then by target
    // The centre as all the probes together see it, with far less noise than its own trial has.
    SearchTrial averaged;
    double typical_cost;             // what a trial as good as the centre would often cost
    double *predicted, *cost_slopes; // to work in
} LinearModel;

LinearModel linear_model_create(FittedKeys keys, FitTargets targets, Pool *pool);

// `probes` has a trial below and one above the centre, key after key. The earlier slopes keep the
// share `memory` in the new ones.
void linear_model_update(LinearModel *model, SearchTrial centre, const SearchTrial *probes,
                         double memory);

// A step of one radius must promise the share `damping` of the cost. Gives the place that it leads
// to, as shares of the ranges.
void linear_model_step(const LinearModel *model, SearchTrial from, double radius, double damping,
                       double *shares);

#endif
