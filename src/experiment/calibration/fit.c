#include "experiment/calibration/fit.h"

#include "experiment/calibration/inputs.h"

static EvaluationSet set_of(const Calibration *calibration, ScoredSet set)
{
    static const char *const NAMES[SET_COUNT] = {"fitted", "fitted-fresh", "test", "test-fresh"};
    return (EvaluationSet){NAMES[set], set < SET_TEST ? &calibration->fitted : &calibration->test,
                           set == SET_FITTED || set == SET_TEST ? &calibration->request->seeds
                                                                : &calibration->fresh_seeds};
}

static size_t key_count(const Calibration *calibration)
{
    return calibration->request->keys.count;
}

// What is left to simulate once the search has ended.
static size_t judging_size(const Calibration *calibration)
{
    size_t size =
        2 * key_count(calibration) * evaluation_size(set_of(calibration, SET_FITTED_FRESH));
    for (ScoredSet set = 0; set < SET_COUNT; set++)
        size += 2 * evaluation_size(set_of(calibration, set));
    return size;
}

static void show_search(Calibration *calibration, size_t done)
{
    const FitSearch *search = &calibration->search;
    if (done > 0)
        snprintf(calibration->status, sizeof calibration->status,
                 "%zu of %zu evaluations, error %.1f%%", done, calibration->budget,
                 100 * targets_mean_error(objective_targets(&calibration->fitted),
                                          search->trials.items[search->best].results));
}

static bool run_trials(void *context, SearchTrial *trials, size_t count, Error *error)
{
    Calibration *calibration = context;
    const EvaluationSet set = set_of(calibration, SET_FITTED);
    const size_t done = calibration->search.trials.count - count;
    show_search(calibration, done);
    Pool pool = {0};
    Evaluation *evaluations = POOL_NEW(&pool, Evaluation, count);
    for (size_t i = 0; i < count; i++)
        evaluations[i].values = trials[i].values;
    bool ok = evaluator_run(&calibration->evaluator, set, evaluations, count, &pool, error);
    for (size_t i = 0; ok && i < count; i++) {
        if (evaluations[i].by_seed != NULL) {
            objective_combine(set.objective, evaluations[i].by_seed, set.seeds->count,
                              trials[i].results);
            continue;
        }
        trials[i].cost = INFINITY;
        if (calibration->first_fault == NULL)
            calibration->first_fault = pool_copy(&calibration->pool, evaluations[i].fault);
        ok =
            done > 0 || FAIL(error, FAULT_DATA, "at the starting values: %s", evaluations[i].fault);
    }
    pool_free(&pool);
    return ok;
}

// The cost sums squares, so its least could still have a larger mean error than the start. Only
// criteria can be worth that.
static void choose_values(Calibration *calibration)
{
    const FitTargets targets = objective_targets(&calibration->fitted);
    const SearchTrial *trials = calibration->search.trials.items;
    const double limit = calibration->fitted.criteria != NULL
                             ? INFINITY
                             : targets_mean_error(targets, trials[0].results);
    const SearchTrial *best = &trials[calibration->search.chosen];
    if (targets_mean_error(targets, best->results) > limit) {
        best = trials;
        for (size_t i = 1; i < calibration->search.trials.count; i++) {
            if (trials[i].cost < best->cost &&
                targets_mean_error(targets, trials[i].results) <= limit)
                best = &trials[i];
        }
    }
    memcpy(calibration->values, best->values, key_count(calibration) * sizeof *best->values);
}

// All NAN if there is nothing to simulate, or it cannot be simulated.
static bool score(Calibration *calibration, ScoredSet which, const double *values, FitScore *result,
                  Error *error)
{
    const EvaluationSet set = set_of(calibration, which);
    const FitTargets targets = objective_targets(set.objective);
    Evaluation evaluation = {.values = values};
    *result = (FitScore){NAN, NAN, NAN, NAN};
    if (targets.count == 0)
        return true;
    if (!evaluator_run(&calibration->evaluator, set, &evaluation, 1, &calibration->pool, error))
        return false;
    if (evaluation.by_seed == NULL) {
        if (strstr(text_string(&calibration->notes), evaluation.fault) == NULL)
            text_print(&calibration->notes, "warning: an error is undefined, since %s\n",
                       evaluation.fault);
        return true;
    }
    double *results = POOL_NEW(&calibration->pool, double, targets.count);
    objective_combine(set.objective, evaluation.by_seed, set.seeds->count, results);
    *result = (FitScore){targets_mean_error(targets, results), 0,
                         (double)objective_missed_checks(set.objective, results),
                         targets_cost(targets, results, NULL)};
    for (size_t i = 0; i < targets.count && !targets.items[i].is_criterion; i++)
        result->worst_error = fmax(result->worst_error, fabs(results[i]));
    return true;
}

// On the fresh seeds, since the search has picked values that happen to suit its own.
static bool probe_keys(Calibration *calibration, Error *error)
{
    const FittedKeys keys = calibration->request->keys;
    const EvaluationSet set = set_of(calibration, SET_FITTED_FRESH);
    const size_t count = 2 * keys.count;
    Pool *pool = &calibration->pool;
    Evaluation *evaluations = POOL_NEW(pool, Evaluation, count);
    KeyProbe *probes = POOL_NEW(pool, KeyProbe, count);
    for (size_t i = 0; i < count; i++) {
        double *values = POOL_NEW(pool, double, keys.count);
        memcpy(values, calibration->values, keys.count * sizeof *values);
        probes[i].value = values[i / 2] = fitted_key_shifted(
            &keys.items[i / 2], values[i / 2], i % 2 == 0 ? -PROBE_SHIFT : PROBE_SHIFT);
        evaluations[i].values = values;
    }
    Evaluation centre = {.values = calibration->values};
    if (!evaluator_run(&calibration->evaluator, set, &centre, 1, pool, error) ||
        !evaluator_run(&calibration->evaluator, set, evaluations, count, pool, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        probes[i].results = evaluations[i].by_seed;
        calibration->findings[i / 2] = (KeyFinding){VERDICT_UNTESTED, .uncertainty = NAN};
    }
    if (centre.by_seed != NULL)
        identify_keys(&(ProbedFit){keys, objective_targets(set.objective), set.seeds->count,
                                   calibration->values, centre.by_seed, probes},
                      calibration->findings);
    return true;
}

// The search may have left a key that does nothing anywhere in its range.
static bool restore_idle_keys(Calibration *calibration, Error *error)
{
    for (size_t k = 0; k < key_count(calibration); k++) {
        const double fitted = calibration->values[k];
        if (calibration->findings[k].verdict != VERDICT_NO_EFFECT ||
            fitted == calibration->start[k])
            continue;
        FitScore moved;
        FitScore restored;
        if (!score(calibration, SET_FITTED, calibration->values, &moved, error))
            return false;
        calibration->values[k] = calibration->start[k];
        if (!score(calibration, SET_FITTED, calibration->values, &restored, error))
            return false;
        if (restored.cost != moved.cost)
            calibration->values[k] = fitted;
    }
    return true;
}

static bool judge_fit(Calibration *calibration, Error *error)
{
    snprintf(calibration->status, sizeof calibration->status, "judging the fit");
    calibration->evaluator.done = 0;
    calibration->evaluator.planned = judging_size(calibration);
    const double *before = calibration->starts_unchanged ? calibration->start : NULL;
    bool ok = probe_keys(calibration, error) && restore_idle_keys(calibration, error);
    for (ScoredSet set = 0; ok && set < SET_COUNT; set++)
        ok = score(calibration, set, before, &calibration->before[set], error) &&
             score(calibration, set, calibration->values, &calibration->after[set], error);
    return ok;
}

static bool fit(Calibration *calibration, Error *error)
{
    calibration->evaluator.planned =
        calibration->budget * evaluation_size(set_of(calibration, SET_FITTED)) +
        judging_size(calibration);
    const SearchProblem problem = {calibration->request->keys,
                                   objective_targets(&calibration->fitted),
                                   calibration->start,
                                   calibration->is_global,
                                   calibration->budget,
                                   run_trials,
                                   calibration};
    if (!fit_search_run(&calibration->search, &problem, error))
        return false;
    choose_values(calibration);
    return judge_fit(calibration, error);
}

bool calibration_run(Calibration *calibration, Progress progress, Error *error)
{
    const CalibrationRequest *request = calibration->request;
    calibration->evaluator = (Evaluator){.threads = request->threads, .progress = progress};
    Text inputs = {0};
    const bool is_open = calibration_describe_inputs(calibration, &inputs, error) &&
                         calibration_journal_open(&calibration->evaluator.journal, request->folder,
                                                  inputs.bytes, error);
    text_free(&inputs);
    if (!is_open)
        return false;
    if (fit(calibration, error))
        return true;
    return error->fault == FAULT_INCOMPLETE &&
           FAIL(error, FAULT_INCOMPLETE,
                "interrupted; %s keeps the finished evaluations, so the same command goes on from "
                "there",
                request->folder);
}
