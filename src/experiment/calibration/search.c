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

// From this many keys on, the probes are enough to average out the noise. That takes wide steps.
enum { LEAST_KEYS_TO_AVERAGE = 6 };
static const double WIDE_RADII[] = {0.15, 0.25, 0.1, 0.2};

// A cost that falls to this share of what it was has not done so by luck.
static const double CLEARLY_LOWER = 0.7;

static const double WORTHWHILE_GAIN = 0.02; // as a share of the cost

typedef struct {
    FitSearch *search;
    const SearchProblem *problem;
    size_t key_count;
    bool has_failed, is_spent;
    Error *error;
    LinearModel model;
    double radius;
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

static size_t propose_shares(Searcher *searcher, const double *from, const double *shares)
{
    double values[MAX_FITTED_KEYS];
    for (size_t k = 0; k < searcher->key_count; k++) {
        const FittedKey *key = &searcher->problem->keys.items[k];
        // A key that has not moved keeps all the digits of its start.
        values[k] = fabs(shares[k] - fitted_key_share(key, from[k])) < 1e-9
                        ? from[k]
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
    const size_t index = propose_shares(searcher, best_of(searcher).values, shares);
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
    for (size_t k = 0; k < searcher->key_count; k++) {
        const FittedKey *key = &searcher->problem->keys.items[k];
        shares[k] = fitted_key_share(key, best_of(searcher).values[k]);
        high[k] = 1;
        steps[k] =
            fmax(searcher->radius, key->is_whole ? fmin(1 / (key->high - key->low), 0.45) : 0);
    }
    optimiser_minimise(&(OptimiserProblem){method, simulated_cost, searcher, searcher->key_count,
                                           low, high, method == OPTIMISER_LOCAL ? steps : NULL,
                                           0.001, (int)calls},
                       shares);
}

static SearchTrial trial_at(const Searcher *searcher, size_t index)
{
    return searcher->search->trials.items[index];
}

// From a trial on either side of the centre, for each key.
static void build_model(Searcher *searcher, SearchTrial centre, double memory)
{
    const size_t first = searcher->search->trials.count;
    size_t indices[2 * MAX_FITTED_KEYS];
    double values[MAX_FITTED_KEYS];
    for (size_t i = 0; i < 2 * searcher->key_count; i++) {
        memcpy(values, centre.values, searcher->key_count * sizeof *values);
        values[i / 2] =
            fitted_key_shifted(&searcher->problem->keys.items[i / 2], centre.values[i / 2],
                               i % 2 == 0 ? -searcher->radius : searcher->radius);
        indices[i] = propose(searcher, values);
    }
    run_proposed(searcher, first);
    if (is_over(searcher))
        return;
    SearchTrial probes[2 * MAX_FITTED_KEYS];
    for (size_t i = 0; i < 2 * searcher->key_count; i++)
        probes[i] =
            isfinite(trial_at(searcher, indices[i]).cost) ? trial_at(searcher, indices[i]) : centre;
    linear_model_update(&searcher->model, centre, probes, memory);
}

// Gives the index of the cheapest of the steps.
static size_t try_steps(Searcher *searcher, SearchTrial from)
{
    const size_t first = searcher->search->trials.count;
    size_t indices[COUNT_OF(DAMPINGS)];
    for (size_t i = 0; i < COUNT_OF(DAMPINGS); i++) {
        double shares[MAX_FITTED_KEYS];
        linear_model_step(&searcher->model, from, searcher->radius, DAMPINGS[i], shares);
        indices[i] = propose_shares(searcher, from.values, shares);
    }
    run_proposed(searcher, first);
    size_t cheapest = indices[0];
    for (size_t i = 1; i < COUNT_OF(indices); i++)
        cheapest = trial_at(searcher, indices[i]).cost < trial_at(searcher, cheapest).cost
                       ? indices[i]
                       : cheapest;
    return cheapest;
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
    build_model(searcher, best_of(searcher), 0);
    for (int step = 0; step < STEPS_PER_MODEL && can_go_on(searcher); step++) {
        const double earlier_cost = best_of(searcher).cost;
        try_steps(searcher, best_of(searcher));
        if (!has_gained(searcher, earlier_cost))
            break;
    }
}

typedef struct {
    size_t trial;
    double cost; // averaged, where there has been a model of it
} SteadyTrial;

// Gives the next centre, and its own cost. A step is taken if it does as well as the better probes.
static SteadyTrial step_from_average(Searcher *searcher, size_t centre)
{
    SearchTrial from = searcher->model.averaged;
    SteadyTrial reached = {centre, searcher->model.typical_cost};
    for (int step = 0; step < STEPS_PER_MODEL && can_go_on(searcher); step++) {
        const double earlier_cost = reached.cost;
        const size_t cheapest = try_steps(searcher, from);
        from = trial_at(searcher, cheapest);
        if (from.cost < earlier_cost)
            reached = (SteadyTrial){cheapest, from.cost};
        if (from.cost > CLEARLY_LOWER * earlier_cost)
            break;
    }
    return reached;
}

// Near a good fit, the cheapest of many trials is only the luckiest, and no true gain would beat
// it. So this goes by each centre's averaged cost, and gives the centre for which that is least.
static SteadyTrial descend_by_averages(Searcher *searcher)
{
    SteadyTrial steady = {searcher->search->best, INFINITY};
    size_t centre = steady.trial;
    double memory = 0;
    for (size_t failures = 0, turn = 0; failures < COUNT_OF(WIDE_RADII) && can_go_on(searcher);) {
        searcher->radius = WIDE_RADII[turn % COUNT_OF(WIDE_RADII)];
        build_model(searcher, trial_at(searcher, centre), memory);
        if (is_over(searcher))
            break;
        const double cost = searcher->model.averaged.cost;
        failures = cost < (1 - WORTHWHILE_GAIN) * steady.cost ? 0 : failures + 1;
        if (cost < steady.cost && trial_at(searcher, centre).cost <= trial_at(searcher, 0).cost)
            steady = (SteadyTrial){centre, cost};
        const SteadyTrial reached =
            CLEARLY_LOWER * cost > steady.cost ? steady : step_from_average(searcher, centre);
        // The slopes still hold after a small step, and averaging them lessens their noise too.
        memory = reached.cost < CLEARLY_LOWER * cost ? 0 : 0.5;
        turn += failures > 0 || reached.trial == centre;
        centre = reached.trial;
    }
    return steady;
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
    Searcher searcher = {search, problem, problem->keys.count, .error = error,
                         .model =
                             linear_model_create(problem->keys, problem->targets, &search->pool)};
    propose(&searcher, problem->start);
    run_proposed(&searcher, 0);
    if (!searcher.has_failed && !isfinite(best_of(&searcher).cost))
        return FAIL(error, FAULT_DATA, "the starting values cannot be simulated");
    if (problem->is_global && can_go_on(&searcher))
        minimise_simulated_cost(&searcher, OPTIMISER_GLOBAL,
                                GLOBAL_TRIALS_PER_KEY * searcher.key_count);
    const SteadyTrial steady = searcher.key_count >= LEAST_KEYS_TO_AVERAGE
                                   ? descend_by_averages(&searcher)
                                   : (SteadyTrial){0, INFINITY};
    search_locally(&searcher);
    search->chosen =
        best_of(&searcher).cost < CLEARLY_LOWER * steady.cost ? search->best : steady.trial;
    search->has_converged = !searcher.is_spent;
    return !searcher.has_failed;
}

void fit_search_free(FitSearch *search)
{
    free(search->trials.items);
    pool_free(&search->pool);
    *search = (FitSearch){0};
}
