#include "experiment/calibration/linear_model.h"

#include "experiment/calibration/optimiser.h"
#include "math/stats/order_statistics.h"

#include <string.h>

LinearModel linear_model_create(FittedKeys keys, FitTargets targets, Pool *pool)
{
    return (LinearModel){keys,
                         targets,
                         POOL_NEW(pool, double, keys.count *targets.count),
                         .averaged.results = POOL_NEW(pool, double, targets.count),
                         .predicted = POOL_NEW(pool, double, targets.count),
                         .cost_slopes = POOL_NEW(pool, double, targets.count)};
}

// Medians, since a few keys may bend the results sharply or jam the crowd.
void linear_model_update(LinearModel *model, SearchTrial centre, const SearchTrial *probes,
                         double memory)
{
    const size_t count = model->targets.count;
    double by_key[MAX_FITTED_KEYS];
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < model->keys.count; k++) {
            const FittedKey *key = &model->keys.items[k];
            const SearchTrial below = probes[2 * k];
            const SearchTrial above = probes[2 * k + 1];
            const double span = above.values[k] - below.values[k];
            const double slope = span > 0 ? (above.results[i] - below.results[i]) / span : 0;
            double *kept = &model->slopes[k * count + i];
            *kept = memory * *kept + (1 - memory) * slope * (key->high - key->low);
            by_key[k] = below.results[i] + slope * (centre.values[k] - below.values[k]);
        }
        model->averaged.results[i] = median_in_place(by_key, model->keys.count);
    }
    model->averaged.values = centre.values;
    model->averaged.cost = targets_cost(model->targets, model->averaged.results, NULL);
    for (size_t k = 0; k < model->keys.count; k++)
        by_key[k] = fmin(probes[2 * k].cost, probes[2 * k + 1].cost);
    model->typical_cost = median_in_place(by_key, model->keys.count);
}

typedef struct {
    const LinearModel *model;
    SearchTrial from;
    double stiffness;
} ModelledStep;

// As a share of the cost before the step.
static double modelled_cost(void *context, const double *step, double *gradient)
{
    const ModelledStep *modelled = context;
    const LinearModel *model = modelled->model;
    const size_t count = model->targets.count;
    double length = 0;
    memcpy(model->predicted, modelled->from.results, count * sizeof *model->predicted);
    for (size_t k = 0; k < model->keys.count; k++) {
        length += step[k] * step[k];
        for (size_t i = 0; i < count; i++)
            model->predicted[i] += step[k] * model->slopes[k * count + i];
    }
    const double cost = targets_cost(model->targets, model->predicted, model->cost_slopes);
    for (size_t k = 0; gradient != NULL && k < model->keys.count; k++) {
        gradient[k] = 2 * modelled->stiffness * step[k];
        for (size_t i = 0; i < count; i++)
            gradient[k] +=
                model->cost_slopes[i] * model->slopes[k * count + i] / modelled->from.cost;
    }
    return cost / modelled->from.cost + modelled->stiffness * length;
}

void linear_model_step(const LinearModel *model, SearchTrial from, double radius, double damping,
                       double *shares)
{
    const FittedKeys keys = model->keys;
    const double reach = 4 * radius;
    double step[MAX_FITTED_KEYS] = {0};
    double low[MAX_FITTED_KEYS];
    double high[MAX_FITTED_KEYS];
    for (size_t k = 0; k < keys.count; k++) {
        shares[k] = fitted_key_share(&keys.items[k], from.values[k]);
        low[k] = fmax(-reach, -shares[k]);
        high[k] = fmin(reach, 1 - shares[k]);
    }
    if (from.cost == 0)
        return;
    ModelledStep modelled = {model, from, damping / (radius * radius)};
    const OptimiserProblem problem = {
        OPTIMISER_GRADIENT, modelled_cost,    &modelled, keys.count, low, high,
        .tolerance = 1e-6,  .most_calls = 500};
    optimiser_minimise(&problem, step);
    // Whole numbers are rounded first, so that the other keys can make up for it.
    bool has_whole = false;
    for (size_t k = 0; k < keys.count; k++) {
        const FittedKey *key = &keys.items[k];
        has_whole |= key->is_whole;
        if (key->is_whole)
            low[k] = high[k] = step[k] =
                fitted_key_share(key, fitted_key_value(key, shares[k] + step[k])) - shares[k];
    }
    if (has_whole)
        optimiser_minimise(&problem, step);
    for (size_t k = 0; k < keys.count; k++)
        shares[k] += step[k];
}
