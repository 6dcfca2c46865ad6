#include "experiment/calibration/targets.h"

static const double LARGE_MISS = 0.25;

double targets_cost(FitTargets targets, const double *results, double *slopes)
{
    double cost = 0;
    for (size_t i = 0; i < targets.count; i++) {
        const double miss = target_miss(&targets.items[i], results[i]);
        const double limited = fmax(-LARGE_MISS, fmin(miss, LARGE_MISS));
        cost += targets.items[i].weight * limited * (2 * miss - limited);
        if (slopes != NULL)
            slopes[i] = 2 * targets.items[i].weight * limited;
    }
    return cost;
}

double targets_mean_error(FitTargets targets, const double *results)
{
    double sum = 0;
    double count = 0;
    for (size_t i = 0; i < targets.count; i++) {
        sum += targets.items[i].is_criterion ? 0 : fabs(results[i]);
        count += !targets.items[i].is_criterion;
    }
    return sum / count;
}
