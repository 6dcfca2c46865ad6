#include "experiment/calibration/optimiser.h"

#include <optional_libraries.h>

#if HAS_NLOPT

#include "base/memory.h"
#include "base/shared_library.h"

#include <math.h>
#include <nlopt.h>
#include <stdlib.h>
#include <string.h>

#define NLOPT_FUNCTIONS(EACH)                                                                      \
    EACH(nlopt_create)                                                                             \
    EACH(nlopt_destroy)                                                                            \
    EACH(nlopt_force_stop)                                                                         \
    EACH(nlopt_optimize)                                                                           \
    EACH(nlopt_set_initial_step)                                                                   \
    EACH(nlopt_set_lower_bounds)                                                                   \
    EACH(nlopt_set_maxeval)                                                                        \
    EACH(nlopt_set_min_objective)                                                                  \
    EACH(nlopt_set_upper_bounds)                                                                   \
    EACH(nlopt_set_xtol_abs1)
SHARED_LIBRARY(nlopt, NLOPT_FUNCTIONS, NLOPT_LIBRARY, "libnlopt-dev");

typedef struct {
    const OptimiserProblem *problem;
    nlopt_opt handle;
    double *best, least;
} OptimiserRun;

bool optimiser_check(Error *error)
{
    return shared_library_load(&nlopt_library, "calibrating", error);
}

static double call(unsigned dimensions, const double *point, double *gradient, void *context)
{
    OptimiserRun *run = context;
    const double value = run->problem->function(run->problem->context, point, gradient);
    if (isnan(value)) {
        nlopt.nlopt_force_stop(run->handle);
        return isfinite(run->least) ? run->least : 0;
    }
    if (value < run->least) {
        run->least = value;
        memcpy(run->best, point, dimensions * sizeof *point);
    }
    return value;
}

void optimiser_minimise(const OptimiserProblem *problem, double *point)
{
    static const nlopt_algorithm ALGORITHMS[] = {[OPTIMISER_GLOBAL] = NLOPT_GN_DIRECT_L,
                                                 [OPTIMISER_LOCAL] = NLOPT_LN_BOBYQA,
                                                 [OPTIMISER_GRADIENT] = NLOPT_LD_SLSQP};
    Error reported_by_the_check;
    if (!optimiser_check(&reported_by_the_check))
        return;
    OptimiserRun run = {
        problem, nlopt.nlopt_create(ALGORITHMS[problem->method], (unsigned)problem->dimensions),
        point, INFINITY};
    if (run.handle == NULL)
        return;
    nlopt.nlopt_set_min_objective(run.handle, call, &run);
    nlopt.nlopt_set_lower_bounds(run.handle, problem->low);
    nlopt.nlopt_set_upper_bounds(run.handle, problem->high);
    nlopt.nlopt_set_xtol_abs1(run.handle, problem->tolerance);
    nlopt.nlopt_set_maxeval(run.handle, problem->most_calls);
    if (problem->first_steps != NULL)
        nlopt.nlopt_set_initial_step(run.handle, problem->first_steps);
    double *trial = NEW(double, problem->dimensions);
    memcpy(trial, point, problem->dimensions * sizeof *point);
    // However it ends, rounding trouble included, `call` has kept the best point.
    double value = NAN;
    nlopt.nlopt_optimize(run.handle, trial, &value);
    nlopt.nlopt_destroy(run.handle);
    free(trial);
}

#else

bool optimiser_check(Error *error)
{
    return FAIL(error, FAULT_UNAVAILABLE,
                "calibrating needs NLopt, which this build lacks; install libnlopt-dev, and build "
                "Throng again");
}

void optimiser_minimise(const OptimiserProblem *problem, double *point)
{
    (void)problem;
    (void)point;
}

#endif
