#include "analysis/statistics/sensitivity/sensitivity.h"

#include "math/stats/distributions.h"
#include "math/stats/polynomial_fit.h"

#include <stdlib.h>

// Few samples give intervals that are too narrow where a measure has rare large values.
enum { FEW_SOBOL_SAMPLES = 64 };

Sensitivity sensitivity_start(const Experiment *experiment)
{
    Sensitivity sensitivity = {.experiment = experiment};
    sensitivity.keys = swept_keys_of(experiment, &sensitivity.pool);
    bool is_grid = experiment->sampling.design == SWEEP_CROSSING;
    for (size_t k = 0; k < sensitivity.keys.count; k++)
        is_grid &= !sensitivity.keys.items[k].axis->is_designed;
    sensitivity.method = experiment->sampling.design == SWEEP_SOBOL    ? SENSITIVITY_SOBOL
                         : experiment->sampling.design == SWEEP_MORRIS ? SENSITIVITY_MORRIS
                         : is_grid                                     ? SENSITIVITY_GRID
                                                                       : SENSITIVITY_CORRELATION;
    return sensitivity;
}

bool sensitivity_check(const Sensitivity *sensitivity, Error *error)
{
    size_t columns = 0;
    for (size_t k = 0; k < sensitivity->keys.count; k++) {
        const SweptKey *key = &sensitivity->keys.items[k];
        columns += key->categories.count > 0 ? key->categories.count
                                             : min_size(key->distinct, HIGHEST_DEGREE);
    }
    if (columns > MOST_FITTED_COLUMNS && sensitivity->method < SENSITIVITY_MORRIS)
        return FAIL(
            error, FAULT_DATA,
            "its keys and their values need over the limit of %d coefficients; sweep fewer, "
            "or use design = morris",
            MOST_FITTED_COLUMNS);
    return sensitivity->keys.count > 0 ||
           FAIL(error, FAULT_DATA,
                "the sweep varies no key, only the seed; `statsreport replications` suits it");
}

static void analyse_sobol(const Sensitivity *sensitivity, Responses responses,
                          MeasureSensitivity *measure, Report *report)
{
    const size_t count = sensitivity->keys.count;
    SobolIndex *indices = NEW(SobolIndex, count);
    const SobolBasis basis = sobol_indices(responses, sensitivity->keys.inputs, count, indices);
    measure->used = basis.samples;
    for (size_t k = 0; k < count; k++) {
        KeySensitivity *result = &measure->ranked[k];
        result->sobol = indices[k];
        result->weight = indices[k].total.value;
        result->is_clear = indices[k].total.low > 0;
        measure->explained += indices[k].first.value;
    }
    free(indices);
    const size_t samples = sensitivity->experiment->sampling.samples;
    if (basis.samples < samples)
        report_caution_on(report, measure->name,
                          "%zu of the %zu samples are left out, since they lack a value at one of "
                          "their %zu points.",
                          samples - basis.samples, samples, count + 2);
    if (!basis.removes_noise && responses.seeds > 1 && basis.samples > 0)
        report_caution_on(
            report, measure->name,
            "most samples are whole for one seed only, so the total indices include noise.");
    if (isnan(measure->explained) && basis.samples > 0)
        report_caution_on(
            report, measure->name,
            "the indices are undefined, because the keys cause no variance that can be measured.");
}

static void analyse_morris(const Sensitivity *sensitivity, Responses responses,
                           MeasureSensitivity *measure, Report *report)
{
    const size_t count = sensitivity->keys.count;
    const size_t steps = count * sensitivity->experiment->sampling.samples;
    size_t lost = steps;
    for (size_t k = 0; k < count; k++) {
        KeySensitivity *result = &measure->ranked[k];
        result->morris = elementary_effects(responses, &sensitivity->keys.inputs[k], count);
        result->weight = result->morris.mu_star.value;
        const double noise = fmax(result->morris.noise, 0);
        result->is_clear = result->morris.mu_star.low > noise && result->weight > 2 * noise;
        lost -= result->morris.count;
    }
    measure->explained = NAN;
    if (lost > 0)
        report_caution_on(report, measure->name,
                          "%zu of the %zu steps are left out, since they lack a value at one end.",
                          lost, steps);
}

// In a grid an effect is tested against the seeds, and elsewhere against the scatter of the points.
static double grid_p(MainEffect effect, SeedVariance seeds)
{
    if (effect.df == 0 || !(seeds.noise_df > 0))
        return NAN;
    return effect.squares == 0 ? 1
           : seeds.noise == 0
               ? 0
               : f_upper(effect.squares / effect.df / seeds.noise, effect.df, seeds.noise_df);
}

static void analyse_main_effects(const Sensitivity *sensitivity, SeedVariance seeds,
                                 MeasureSensitivity *measure, Report *report)
{
    const SweptKeys keys = sensitivity->keys;
    const size_t points = sensitivity->experiment->points;
    const bool is_grid = sensitivity->method == SENSITIVITY_GRID;
    MainEffect *effects = NEW(MainEffect, keys.count);
    RankCorrelation *correlations = NEW(RankCorrelation, keys.count);
    measure->explained =
        main_effects(measure->means, points, keys.inputs, keys.count, is_grid, effects);
    if (!is_grid)
        partial_rank_correlations(measure->means, points, keys.inputs, keys.count, correlations);
    for (size_t k = 0; k < keys.count; k++) {
        KeySensitivity *result = &measure->ranked[k];
        result->main = effects[k];
        result->main.p = is_grid ? grid_p(effects[k], seeds) : effects[k].p;
        result->correlation = correlations[k];
        result->weight = effects[k].share;
        const double p = is_grid ? fmax(result->main.p, 0) : fmin(effects[k].p, correlations[k].p);
        result->is_clear = result->weight > 0 && p < SIGNIFICANT / (double)keys.count;
        if (effects[k].df == 0 && measure->used > 0)
            report_caution_on(report, measure->name,
                              "the effect of %s is undefined, because at the points with a value "
                              "it is constant or follows from the other keys.",
                              keys.items[k].axis->name);
    }
    free(correlations);
    free(effects);
    if (measure->used < points)
        report_caution_on(report, measure->name,
                          "%zu of the %zu points have no value, and are left out.",
                          points - measure->used, points);
    if (isnan(measure->explained) && measure->used > 0)
        report_caution_on(
            report, measure->name,
            "the shares are undefined, because the points are too few or all have the same mean.");
}

static int by_weight(const void *left, const void *right)
{
    const KeySensitivity *a = left;
    const KeySensitivity *b = right;
    const double weights[] = {fmax(a->weight, -INFINITY), fmax(b->weight, -INFINITY)};
    if (weights[0] != weights[1])
        return weights[0] < weights[1] ? 1 : -1;
    return (a->key > b->key) - (a->key < b->key);
}

static MeasureSensitivity analyse_measure(Sensitivity *sensitivity, const char *name,
                                          Responses responses, Report *report)
{
    const size_t count = sensitivity->keys.count;
    MeasureSensitivity measure = {pool_copy(&sensitivity->pool, name),
                                  pool_adopt(&sensitivity->pool, responses_means(responses)),
                                  .ranked = POOL_NEW(&sensitivity->pool, KeySensitivity, count)};
    const SeedVariance seeds = responses_seed_variance(responses, measure.means);
    measure.seed_share = seeds.share;
    for (size_t point = 0; point < responses.points; point++)
        measure.used += isnan(measure.means[point]) ? 0 : 1;
    for (size_t k = 0; k < count; k++)
        measure.ranked[k].key = k;
    if (sensitivity->method == SENSITIVITY_SOBOL)
        analyse_sobol(sensitivity, responses, &measure, report);
    else if (sensitivity->method == SENSITIVITY_MORRIS)
        analyse_morris(sensitivity, responses, &measure, report);
    else
        analyse_main_effects(sensitivity, seeds, &measure, report);
    qsort(measure.ranked, count, sizeof *measure.ranked, by_weight);
    return measure;
}

void sensitivity_analyse(Sensitivity *sensitivity, const SweepResults *results, Progress progress,
                         Report *report)
{
    for (size_t m = 0; m < results->measures.count; m++) {
        Pool pool = {0};
        const SweepMeasure *measure = &results->measures.items[m];
        LIST_PUSH(sensitivity->measures,
                  analyse_measure(sensitivity, measure->name,
                                  sweep_responses(results, measure, &pool), report));
        pool_free(&pool);
        progress_report(progress, (double)(m + 1) / (double)results->measures.count);
    }
    const bool is_sobol = sensitivity->method == SENSITIVITY_SOBOL;
    if (sensitivity->experiment->seeds.count == 1)
        report_caution(report,
                       "With one seed, chance cannot be told from the keys' effects%s. Add seeds "
                       "to the sweep to separate them.",
                       is_sobol ? ", and it inflates the total indices" : "");
    if (is_sobol && sensitivity->experiment->sampling.samples < FEW_SOBOL_SAMPLES)
        report_caution(report,
                       "With fewer than %d samples, the indices and their intervals are rough.",
                       FEW_SOBOL_SAMPLES);
}

void sensitivity_free(Sensitivity *sensitivity)
{
    free(sensitivity->measures.items);
    pool_free(&sensitivity->pool);
}

#define GIVE(...)                                                                                  \
    (memcpy(quantities, (Quantity[]){__VA_ARGS__}, sizeof((Quantity[]){__VA_ARGS__})),             \
     COUNT_OF(((Quantity[]){__VA_ARGS__})))
#define WITH_INTERVAL(name, estimate)                                                              \
    {name, (estimate).value}, {name "_low", (estimate).low},                                       \
    {                                                                                              \
        name "_high", (estimate).high                                                              \
    }

size_t sensitivity_quantities(const Sensitivity *sensitivity, const KeySensitivity *result,
                              Quantity quantities[MOST_KEY_QUANTITIES])
{
    const MorrisEffect *morris = &result->morris;
    switch (sensitivity->method) {
    case SENSITIVITY_SOBOL:
        return GIVE(WITH_INTERVAL("first", result->sobol.first),
                    WITH_INTERVAL("total", result->sobol.total));
    case SENSITIVITY_MORRIS:
        return GIVE(WITH_INTERVAL("mu_star", morris->mu_star), {"mu", morris->mu},
                    {"sigma", morris->sigma}, {"noise", morris->noise},
                    {"n", (double)morris->count});
    case SENSITIVITY_CORRELATION:
        return GIVE({"share", result->main.share}, {"p", result->main.p},
                    WITH_INTERVAL("prcc", result->correlation.r),
                    {"prcc_p", result->correlation.p});
    case SENSITIVITY_GRID:
        break;
    }
    return GIVE({"share", result->main.share}, {"p", result->main.p});
}
