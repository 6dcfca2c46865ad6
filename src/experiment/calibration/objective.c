#include "experiment/calibration/objective.h"

#include "base/hash.h"
#include "base/number.h"
#include "experiment/experiment_read.h"
#include "experiment/journal.h"

#include <stdlib.h>

// No recording is measured more exactly than this.
static const double MEASURING_ERROR = 0.01;

// A check that lies on its limit costs as much as this error in a recording's quantity. Its cost
// starts this share of its range inside or, if it has only one limit, this share of that limit.
static const double MISS_AT_LIMIT = 0.05;
static const double RANGE_MARGIN = 0.15;
static const double LIMIT_MARGIN = 0.05;

void objective_add_recording(FitObjective *objective, const RecordedRun *run)
{
    LIST_PUSH(objective->recordings, run);
    for (CrowdQuantity quantity = 0; quantity < CROWD_QUANTITY_COUNT; quantity++) {
        if (recorded_run_has(run, quantity))
            LIST_PUSH(objective->targets, (FitTarget){.weight = 1, .tolerance = MEASURING_ERROR});
    }
}

void objective_free(FitObjective *objective)
{
    free((void *)objective->recordings.items);
    free(objective->targets.items);
}

Words objective_settings(const FitObjective *objective, const double *values, Pool *pool)
{
    Words settings = {0};
    for (size_t i = 0; i < objective->settings.count; i++)
        LIST_PUSH(settings, objective->settings.items[i]);
    for (size_t k = 0; values != NULL && k < objective->keys.count; k++)
        LIST_PUSH(settings, pool_print(pool, "%s=%s", objective->keys.items[k].name,
                                       number_exact(values[k]).text));
    pool_adopt(pool, (void *)settings.items);
    return settings;
}

static bool has_range(const Criterion *criterion)
{
    return criterion->curve.count > 0 || (isfinite(criterion->low) && isfinite(criterion->high) &&
                                          criterion->low < criterion->high);
}

static FitTarget target_of(const Criterion *criterion, double weight)
{
    FitTarget target = {-INFINITY, 0, weight, INFINITY, criterion->combination == COMBINE_EVERY,
                        true};
    if (has_range(criterion)) {
        const double half_range = MISS_AT_LIMIT * 0.5 / RANGE_MARGIN;
        target.high = half_range - MISS_AT_LIMIT;
        target.low = -target.high;
        target.tolerance = half_range / 2;
    }
    return target;
}

// From the middle of a range, or else from the start of the margin before a single limit.
static double result_of(const SceneCheck *check)
{
    const Criterion *criterion = check->criterion;
    const ReferenceCurve *curve = &criterion->curve;
    ReferencePoint limits = {.low = criterion->low, .high = criterion->high};
    if (!isfinite(check->value) || (curve->count > 0 && isnan(check->x)))
        return UNDEFINED_RESULT;
    if (curve->count > 0)
        limits = reference_curve_at(
            curve, fmax(curve->points[0].x, fmin(check->x, curve->points[curve->count - 1].x)));
    if (has_range(criterion) && limits.low < limits.high) {
        const double offset = (check->value - (limits.low + limits.high) / 2) * MISS_AT_LIMIT /
                              (RANGE_MARGIN * (limits.high - limits.low));
        return criterion->combination == COMBINE_EVERY ? fabs(offset) : offset;
    }
    const double excess = fmax(check->value - limits.high, limits.low - check->value);
    const double margin = LIMIT_MARGIN * fabs(isfinite(limits.high) ? limits.high : limits.low);
    // A value that is exactly on its limit, such as "everybody arrived", can get no better.
    if (margin > 0 && limits.low != limits.high && excess != 0)
        return MISS_AT_LIMIT * (1 + excess / margin);
    // A limit of zero, or an exact value, gives no scale, so any excess costs much the same.
    return excess > 0 ? 4 * MISS_AT_LIMIT * (1 + excess / (1 + excess)) : 0;
}

static bool prepare_checks(const FitObjective *objective, const double *values, const Seeds *seeds,
                           SceneChecks *checks, ValidationRequest *request, Pool *pool,
                           Error *error)
{
    const Words settings = objective_settings(objective, values, pool);
    *request = (ValidationRequest){settings.items, settings.count, seeds, .threads = 1};
    return checks_prepare(checks, objective->criteria, request, error);
}

static Seeds single_seed(uint64_t seed, Pool *pool)
{
    Seeds seeds = {.count = 1};
    LIST_PUSH(seeds.ranges, (SeedRange){seed, 1, 1});
    pool_adopt(pool, seeds.ranges.items);
    return seeds;
}

static uint64_t hash_words(uint64_t hash, const char *words)
{
    return hash_add(hash, words, strlen(words) + 1);
}

static bool hash_criteria(FitObjective *objective, Error *error)
{
    const Criteria *criteria = objective->criteria;
    uint64_t hash = HASH_START;
    bool ok = true;
    for (size_t i = 0; i < criteria->input_paths.count; i++) {
        const uint64_t file_hash = trace_file_hash(criteria->input_paths.items[i]);
        hash = hash_add(hash, &file_hash, sizeof file_hash);
    }
    for (size_t i = 0; ok && i < criteria->experiments.count; i++) {
        const CriteriaExperiment *row = &criteria->experiments.items[i];
        Experiment experiment = {0};
        ok = experiment_read(&experiment, row->path, row->settings.items, row->settings.count,
                             LATEST_EDITION, error);
        hash = ok ? hash_words(hash_words(hash, experiment.scenario), experiment.sweep) : hash;
        for (size_t file = 0; ok && file < experiment.files.count; file++)
            hash = hash_words(hash, experiment.files.items[file].text);
        experiment_free(&experiment);
    }
    objective->criteria_hash = hash;
    return ok;
}

bool objective_add_criteria(FitObjective *objective, const Criteria *criteria, double weight,
                            const double *values, Error *error)
{
    Pool pool = {0};
    SceneChecks checks = {0};
    ValidationRequest request;
    const Seeds seeds = single_seed(1, &pool);
    objective->criteria = criteria;
    objective->first_check = objective->targets.count;
    const bool ok = prepare_checks(objective, values, &seeds, &checks, &request, &pool, error);
    for (size_t i = 0; ok && i < checks.checks.count; i++) {
        if (criterion_is_judged(checks.checks.items[i].criterion))
            LIST_PUSH(objective->targets, target_of(checks.checks.items[i].criterion, weight));
    }
    checks_free(&checks);
    pool_free(&pool);
    return ok && hash_criteria(objective, error);
}

size_t objective_parts(const FitObjective *objective)
{
    return objective->recordings.count + (objective->criteria != NULL);
}

static bool simulate_checks(const FitObjective *objective, const double *values, uint64_t seed,
                            Progress progress, double *results, Pool *pool, Error *error)
{
    SceneChecks checks = {0};
    ValidationRequest request;
    const Seeds seeds = single_seed(seed, pool);
    bool ok = prepare_checks(objective, values, &seeds, &checks, &request, pool, error);
    request.progress = progress;
    ok = ok && checks_run(&checks, &request, error);
    size_t target = objective->first_check;
    for (size_t i = 0; ok && i < checks.checks.count; i++) {
        if (!criterion_is_judged(checks.checks.items[i].criterion))
            continue;
        if (target < objective->targets.count)
            results[target] = result_of(&checks.checks.items[i]);
        target++;
    }
    checks_free(&checks);
    return ok && (target == objective->targets.count ||
                  FAIL(error, FAULT_DATA,
                       "the criteria's scenes are not those that the calibration began with"));
}

static bool simulate_one_recording(const FitObjective *objective, const double *values,
                                   size_t index, uint64_t seed, double *results, Pool *pool,
                                   Error *error)
{
    const Words settings = objective_settings(objective, values, pool);
    SimulatedRun simulated;
    if (!simulate_recording(objective->recordings.items[index],
                            (SimulationRequest){settings.items, settings.count, .seed = seed},
                            &simulated, error))
        return false;
    size_t target = 0;
    for (size_t i = 0; i <= index; i++) {
        const RecordedRun *run = objective->recordings.items[i];
        for (CrowdQuantity quantity = 0; quantity < CROWD_QUANTITY_COUNT; quantity++) {
            if (!recorded_run_has(run, quantity))
                continue;
            const double share =
                simulated.reading.values[quantity] / run->measured.values[quantity];
            if (i == index)
                results[target] = isfinite(share) ? share - 1 : -UNDEFINED_RESULT;
            target++;
        }
    }
    return true;
}

bool objective_simulate(const FitObjective *objective, const double *values, size_t part,
                        uint64_t seed, Progress progress, double *results, Error *error)
{
    Pool pool = {0};
    const bool has_criteria = objective->criteria != NULL;
    const bool ok = has_criteria && part == 0
                        ? simulate_checks(objective, values, seed, progress, results, &pool, error)
                        : simulate_one_recording(objective, values, part - has_criteria, seed,
                                                 results, &pool, error);
    pool_free(&pool);
    return ok;
}

void objective_combine(const FitObjective *objective, const double *by_seed, size_t seed_count,
                       double *results)
{
    const size_t count = objective->targets.count;
    for (size_t i = 0; i < count; i++) {
        double sum = 0;
        double highest = -INFINITY;
        for (size_t seed = 0; seed < seed_count; seed++) {
            sum += by_seed[seed * count + i];
            highest = fmax(highest, by_seed[seed * count + i]);
        }
        results[i] = objective->targets.items[i].takes_worst ? highest : sum / (double)seed_count;
    }
}

size_t objective_missed_checks(const FitObjective *objective, const double *results)
{
    const double rounding = 1e-12;
    size_t missed = 0;
    for (size_t i = 0; i < objective->targets.count; i++) {
        const FitTarget *target = &objective->targets.items[i];
        missed += target->is_criterion &&
                  fabs(target_miss(target, results[i])) > MISS_AT_LIMIT + rounding;
    }
    return missed;
}
