// An optimiser that sees only the cost needs hundreds of trials to learn how twenty keys interact,
// and noise soon shrinks its steps to nothing. Each result is far nearer to linear in the keys than
// the cost is, so most of the work is done on linear models of the results, taken over wide steps.
// BOBYQA then works on the cost itself, which copes where those models are wrong.
#include "experiment/calibration/search.h"

#include "experiment/calibration/optimiser.h"

#include <stdlib.h>
#include <string.h>

enum { GLOBAL_TRIALS_PER_KEY = 10, LOCAL_TRIALS_PER_KEY = 6, STEPS_PER_MODEL = 4 };

// As shares of the ranges. The search takes the next whenever one stops helping.
static const double RADII[] = {0.15, 0.08, 0.04, 0.25, 0.11, 0.02};

// A step of one radius must promise this share of the cost. Each gives a trial.
static const double DAMPINGS[] = {0.002, 0.02, 0.15};

static const double WORTHWHILE_GAIN = 0.02; // as a share of the cost

typedef struct {
    FitSearch *search;
    const SearchProblem *problem;
    size_t key_count;
    bool has_failed, is_spent;
    Error *error;
    // The linear model: the change of each result for each key, over its whole range.
    double *slopes;
    double radius, damping;
    double *predicted, *cost_slopes;
} Searcher;

static bool is_over(const Searcher *searcher)
{
    return searcher->has_failed || searcher->is_spent;
}

static SearchTrial best_of(const Searcher *searcher)
{
    return searcher->search->trials.items[searcher->search->best];
}

// The index of the trial with these values, which is added if it is new and the budget allows.
static size_t propose(Searcher *searcher, const double *values)
{
    FitSearch *search = searcher->search;
    for (size_t i = 0; i < search->trials.count; i++) {
        size_t same = 0;
        while (same < searcher->key_count && search->trials.items[i].values[same] == values[same])
            same++;
        if (same == searcher->key_count)
            return i;
    }
    if (search->trials.count == searcher->problem->budget) {
        searcher->is_spent = true;
        return 0;
    }
    const SearchTrial trial = {POOL_NEW(&search->pool, double, searcher->key_count),
                               POOL_NEW(&search->pool, double, searcher->problem->targets.count),
                               0};
    memcpy(trial.values, values, searcher->key_count * sizeof *values);
    LIST_PUSH(search->trials, trial);
    return search->trials.count - 1;
}

// Runs the trials that were proposed since there were `first`.
static void run_proposed(Searcher *searcher, size_t first)
{
    FitSearch *search = searcher->search;
    const SearchProblem *problem = searcher->problem;
    if (first == search->trials.count)
        return;
    searcher->has_failed = !problem->run(problem->context, search->trials.items + first,
                                         search->trials.count - first, searcher->error);
    for (size_t i = first; !searcher->has_failed && i < search->trials.count; i++) {
        SearchTrial *trial = &search->trials.items[i];
        if (isfinite(trial->cost))
            trial->cost = targets_cost(problem->targets, trial->results, NULL);
        if (trial->cost < best_of(searcher).cost)
            search->best = i;
    }
}

static void shares_of_best(const Searcher *searcher, double *shares)
{
    for (size_t k = 0; k < searcher->key_count; k++)
        shares[k] =
            fitted_key_share(&searcher->problem->keys.items[k], best_of(searcher).values[k]);
}

static size_t propose_shares(Searcher *searcher, const double *shares)
{
    const double *best = best_of(searcher).values;
    double values[MAX_FITTED_KEYS];
    for (size_t k = 0; k < searcher->key_count; k++) {
        const FittedKey *key = &searcher->problem->keys.items[k];
        // A key that has not moved keeps all the digits of its start.
        values[k] = fabs(shares[k] - fitted_key_share(key, best[k])) < 1e-9
                        ? best[k]
                        : fitted_key_value(key, shares[k]);
    }
    return propose(searcher, values);
}

static double simulated_cost(void *context, const double *shares, double *gradient)
{
    (void)gradient;
    Searcher *searcher = context;
    if (is_over(searcher))
        return NAN;
    const size_t first = searcher->search->trials.count;
    const size_t index = propose_shares(searcher, shares);
    run_proposed(searcher, first);
    if (is_over(searcher))
        return NAN;
    const SearchTrial *trials = searcher->search->trials.items;
    return isfinite(trials[index].cost) ? trials[index].cost : 2 * trials[0].cost + 1;
}

static void minimise_simulated_cost(Searcher *searcher, OptimiserMethod method, size_t calls)
{
    double shares[MAX_FITTED_KEYS];
    double low[MAX_FITTED_KEYS] = {0};
    double high[MAX_FITTED_KEYS];
    double steps[MAX_FITTED_KEYS];
    shares_of_best(searcher, shares);
    for (size_t k = 0; k < searcher->key_count; k++) {
        const FittedKey *key = &searcher->problem->keys.items[k];
        high[k] = 1;
        steps[k] =
            fmax(searcher->radius, key->is_whole ? fmin(1 / (key->high - key->low), 0.45) : 0);
    }
    optimiser_minimise(&(OptimiserProblem){method, simulated_cost, searcher, searcher->key_count,
                                           low, high, method == OPTIMISER_LOCAL ? steps : NULL,
                                           0.001, (int)calls},
                       shares);
}

// From a trial on either side of the best, for each key.
static void build_model(Searcher *searcher)
{
    const SearchTrial centre = best_of(searcher);
    const FittedKey *keys = searcher->problem->keys.items;
    const size_t first = searcher->search->trials.count;
    size_t probes[MAX_FITTED_KEYS][2];
    double values[MAX_FITTED_KEYS];
    memcpy(values, centre.values, searcher->key_count * sizeof *values);
    for (size_t k = 0; k < searcher->key_count; k++) {
        for (size_t side = 0; side < 2; side++) {
            values[k] = fitted_key_shifted(&keys[k], centre.values[k],
                                           side == 0 ? -searcher->radius : searcher->radius);
            probes[k][side] = propose(searcher, values);
        }
        values[k] = centre.values[k];
    }
    run_proposed(searcher, first);
    const size_t count = searcher->problem->targets.count;
    const SearchTrial *trials = searcher->search->trials.items;
    for (size_t k = 0; !is_over(searcher) && k < searcher->key_count; k++) {
        const SearchTrial below =
            isfinite(trials[probes[k][0]].cost) ? trials[probes[k][0]] : centre;
        const SearchTrial above =
            isfinite(trials[probes[k][1]].cost) ? trials[probes[k][1]] : centre;
        const double span = (above.values[k] - below.values[k]) / (keys[k].high - keys[k].low);
        for (size_t i = 0; i < count; i++)
            searcher->slopes[k * count + i] =
                span > 0 ? (above.results[i] - below.results[i]) / span : 0;
    }
}

// Of a step from the best trial, as a share of that trial's cost.
static double modelled_cost(void *context, const double *step, double *gradient)
{
    const Searcher *searcher = context;
    const SearchTrial best = best_of(searcher);
    const FitTargets targets = searcher->problem->targets;
    const double stiffness = searcher->damping / (searcher->radius * searcher->radius);
    double length = 0;
    memcpy(searcher->predicted, best.results, targets.count * sizeof *best.results);
    for (size_t k = 0; k < searcher->key_count; k++) {
        length += step[k] * step[k];
        for (size_t i = 0; i < targets.count; i++)
            searcher->predicted[i] += step[k] * searcher->slopes[k * targets.count + i];
    }
    const double cost = targets_cost(targets, searcher->predicted, searcher->cost_slopes);
    for (size_t k = 0; gradient != NULL && k < searcher->key_count; k++) {
        gradient[k] = 2 * stiffness * step[k];
        for (size_t i = 0; i < targets.count; i++)
            gradient[k] +=
                searcher->cost_slopes[i] * searcher->slopes[k * targets.count + i] / best.cost;
    }
    return cost / best.cost + stiffness * length;
}

static void propose_step(Searcher *searcher)
{
    const double reach = 4 * searcher->radius;
    double shares[MAX_FITTED_KEYS];
    double step[MAX_FITTED_KEYS] = {0};
    double low[MAX_FITTED_KEYS];
    double high[MAX_FITTED_KEYS];
    shares_of_best(searcher, shares);
    for (size_t k = 0; k < searcher->key_count; k++) {
        low[k] = fmax(-reach, -shares[k]);
        high[k] = fmin(reach, 1 - shares[k]);
    }
    const OptimiserProblem problem = {
        OPTIMISER_GRADIENT, modelled_cost,    searcher, searcher->key_count, low, high,
        .tolerance = 1e-6,  .most_calls = 500};
    optimiser_minimise(&problem, step);
    // Whole numbers are rounded first, so that the other keys can make up for it.
    bool has_whole = false;
    for (size_t k = 0; k < searcher->key_count; k++) {
        const FittedKey *key = &searcher->problem->keys.items[k];
        has_whole |= key->is_whole;
        if (key->is_whole)
            low[k] = high[k] = step[k] =
                fitted_key_share(key, fitted_key_value(key, shares[k] + step[k])) - shares[k];
    }
    if (has_whole)
        optimiser_minimise(&problem, step);
    for (size_t k = 0; k < searcher->key_count; k++)
        shares[k] += step[k];
    propose_shares(searcher, shares);
}

static bool has_gained(const Searcher *searcher, double earlier_cost)
{
    return best_of(searcher).cost < (1 - WORTHWHILE_GAIN) * earlier_cost;
}

static bool can_go_on(const Searcher *searcher)
{
    return !is_over(searcher) && best_of(searcher).cost > 0;
}

// A model takes two trials a key, so it is used for as long as it helps.
static void descend_by_model(Searcher *searcher)
{
    build_model(searcher);
    for (int step = 0; step < STEPS_PER_MODEL && can_go_on(searcher); step++) {
        const double earlier_cost = best_of(searcher).cost;
        const size_t first = searcher->search->trials.count;
        for (size_t i = 0; i < COUNT_OF(DAMPINGS); i++) {
            searcher->damping = DAMPINGS[i];
            propose_step(searcher);
        }
        run_proposed(searcher, first);
        if (!has_gained(searcher, earlier_cost))
            break;
    }
}

static void search_locally(Searcher *searcher)
{
    size_t failures = 0;
    for (size_t turn = 0; failures < COUNT_OF(RADII) && can_go_on(searcher);) {
        const double earlier_cost = best_of(searcher).cost;
        searcher->radius = RADII[turn % COUNT_OF(RADII)];
        descend_by_model(searcher);
        if (failures % 3 == 2 && can_go_on(searcher) && !has_gained(searcher, earlier_cost))
            minimise_simulated_cost(searcher, OPTIMISER_LOCAL,
                                    LOCAL_TRIALS_PER_KEY * (searcher->key_count + 1));
        failures = has_gained(searcher, earlier_cost) ? 0 : failures + 1;
        turn += failures > 0;
    }
}

bool fit_search_run(FitSearch *search, const SearchProblem *problem, Error *error)
{
    *search = (FitSearch){0};
    const size_t count = problem->targets.count;
    Searcher searcher = {search,
                         problem,
                         problem->keys.count,
                         .error = error,
                         .slopes = POOL_NEW(&search->pool, double, count * problem->keys.count),
                         .predicted = POOL_NEW(&search->pool, double, count),
                         .cost_slopes = POOL_NEW(&search->pool, double, count)};
    propose(&searcher, problem->start);
    run_proposed(&searcher, 0);
    if (!searcher.has_failed && !isfinite(best_of(&searcher).cost))
        return FAIL(error, FAULT_DATA, "the starting values cannot be simulated");
    if (problem->is_global && can_go_on(&searcher))
        minimise_simulated_cost(&searcher, OPTIMISER_GLOBAL,
                                GLOBAL_TRIALS_PER_KEY * searcher.key_count);
    search_locally(&searcher);
    search->has_converged = !searcher.is_spent;
    return !searcher.has_failed;
}

void fit_search_free(FitSearch *search)
{
    free(search->trials.items);
    pool_free(&search->pool);
    *search = (FitSearch){0};
}
