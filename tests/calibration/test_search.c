// The search and the verdicts on keys, on functions whose answers are known.
#include "base/hash.h"
#include "experiment/calibration/identifiability.h"
#include "experiment/calibration/optimiser.h"
#include "experiment/calibration/search.h"
#include "support/testing.h"

enum { KEYS = 20, TARGETS = 40, SEEDS = 4 };

typedef struct {
    FittedKey keys[KEYS];
    FitTarget targets[TARGETS];
    double truth[KEYS], start[KEYS];
    double weights[TARGETS][KEYS];
    double noise;
    double forbidden_above; // for the first key
    SearchProblem problem;
} Landscape;

static void need_optimiser(void)
{
    Error error;
    if (!optimiser_check(&error))
        skip();
}

// Each result bends away from a plane through the truth.
static void true_results(const Landscape *landscape, const double *values, double *results)
{
    for (size_t i = 0; i < TARGETS; i++) {
        double sum = 0;
        for (size_t k = 0; k < landscape->problem.keys.count; k++) {
            const double offset = fitted_key_share(&landscape->keys[k], values[k]) -
                                  fitted_key_share(&landscape->keys[k], landscape->truth[k]);
            sum += landscape->weights[i][k] * offset * (1 + 0.5 * offset);
        }
        results[i] = expm1(sum);
    }
}

static double true_error(const Landscape *landscape, const double *values)
{
    double results[TARGETS];
    true_results(landscape, values, results);
    return targets_mean_error(landscape->problem.targets, results);
}

// As in a crowd, any change of the values gives other noise, and the same values give the same.
static bool run_trials(void *context, SearchTrial *trials, size_t count, Error *error)
{
    const Landscape *landscape = context;
    for (SearchTrial *trial = trials; trial < trials + count; trial++) {
        Random random = random_stream(
            hash_add(HASH_START, trial->values, landscape->problem.keys.count * sizeof(double)), 0,
            0);
        true_results(landscape, trial->values, trial->results);
        for (size_t i = 0; i < TARGETS; i++)
            trial->results[i] += landscape->noise * random_gaussian(&random);
        if (trial->values[0] > landscape->forbidden_above)
            trial->cost = INFINITY;
    }
    return true;
}

// Every fourth key is a whole number.
static void make_landscape(Landscape *landscape, uint64_t seed, size_t key_count, size_t budget)
{
    Random random = random_stream(seed, 0, 0);
    *landscape = (Landscape){.forbidden_above = INFINITY};
    for (size_t k = 0; k < key_count; k++) {
        FittedKey *key = &landscape->keys[k];
        *key = (FittedKey){.low = -2, .high = 10 + (double)k, .is_whole = k % 4 == 1};
        const double share = uniform_between(&random, 0.2, 0.8);
        landscape->truth[k] = fitted_key_value(key, share);
        landscape->start[k] = fitted_key_value(key, share + uniform_between(&random, -0.2, 0.2));
        for (size_t i = 0; i < TARGETS; i++)
            landscape->weights[i][k] = 0.3 * random_gaussian(&random);
    }
    for (size_t i = 0; i < TARGETS; i++)
        landscape->targets[i] = (FitTarget){.weight = 1, .tolerance = 0.01};
    landscape->problem = (SearchProblem){{landscape->keys, key_count, KEYS},
                                         {landscape->targets, TARGETS},
                                         landscape->start,
                                         .budget = budget,
                                         run_trials,
                                         landscape};
}

static FitSearch searched(const Landscape *landscape)
{
    FitSearch search;
    Error error;
    require(fit_search_run(&search, &landscape->problem, &error), "%s", error.message);
    return search;
}

static void twenty_noisy_keys_are_fitted_to_within_the_noise(void **state)
{
    need_optimiser();
    for (uint64_t seed = 1; seed <= 5; seed++) {
        Landscape landscape;
        make_landscape(&landscape, seed, KEYS, 300);
        landscape.noise = 0.02;
        FitSearch search = searched(&landscape);
        assert_between(true_error(&landscape, landscape.start), 0.08, 1);
        assert_between(true_error(&landscape, search.trials.items[search.chosen].values), 0, 0.02);
        fit_search_free(&search);
    }
}

// One trial's noise is as large as the start's error, so the cheapest trial says little.
static void a_good_start_is_improved_despite_the_noise(void **state)
{
    need_optimiser();
    double before = 0;
    double after = 0;
    for (uint64_t seed = 1; seed <= 8; seed++) {
        Landscape landscape;
        make_landscape(&landscape, seed, KEYS, 300);
        for (size_t k = 0; k < KEYS; k++) {
            landscape.keys[k].is_whole = false;
            landscape.start[k] = (landscape.start[k] + 3 * landscape.truth[k]) / 4;
        }
        landscape.noise = 0.04;
        FitSearch search = searched(&landscape);
        assert_true(search.trials.items[search.chosen].cost <= search.trials.items[0].cost);
        before += true_error(&landscape, landscape.start);
        after += true_error(&landscape, search.trials.items[search.chosen].values);
        fit_search_free(&search);
    }
    assert_between(after / before, 0, 0.5);
}

static void without_noise_the_truth_is_found_and_every_trial_is_allowed(void **state)
{
    need_optimiser();
    for (uint64_t seed = 1; seed <= 12; seed++) {
        const size_t count = 1 + seed % 6;
        Landscape landscape;
        make_landscape(&landscape, seed, count, 30 * (count + 1));
        landscape.problem.is_global = seed % 2 == 0;
        landscape.forbidden_above = fmax(landscape.truth[0], landscape.start[0]) + 0.5;
        FitSearch search = searched(&landscape);
        assert_between(search.trials.count, 1, landscape.problem.budget);
        for (size_t k = 0; k < count; k++) {
            const FittedKey *key = &landscape.keys[k];
            assert_near(search.trials.items[search.chosen].values[k], landscape.truth[k], 0.02);
            for (size_t i = 0; i < search.trials.count; i++) {
                const double value = search.trials.items[i].values[k];
                assert_between(value, key->low, key->high);
                assert_true(!key->is_whole || value == floor(value));
            }
        }
        fit_search_free(&search);
    }
}

static void a_larger_budget_repeats_the_trials_of_a_smaller_one(void **state)
{
    need_optimiser();
    Landscape landscape;
    make_landscape(&landscape, 7, 3, 150);
    landscape.noise = 0.02;
    landscape.problem.is_global = true;
    FitSearch whole = searched(&landscape);
    for (size_t budget = 1; budget < whole.trials.count; budget += 7) {
        landscape.problem.budget = budget;
        FitSearch part = searched(&landscape);
        assert_int_equal(part.trials.count, budget);
        assert_false(part.has_converged);
        assert_true(part.trials.items[part.chosen].cost <= part.trials.items[0].cost);
        for (size_t i = 0; i < budget; i++)
            assert_memory_equal(part.trials.items[i].values, whole.trials.items[i].values,
                                3 * sizeof(double));
        fit_search_free(&part);
    }
    fit_search_free(&whole);
}

enum { STRONG, FIRST_OF_PAIR, SECOND_OF_PAIR, IDLE, ONLY_NOISE, CAPPED, PROBED_KEYS };

// Each key is from 0 to 1, and is fitted at 0.5. One run's standard deviation is 0.03.
static void probe_results(const double *values, uint64_t seed, double *results)
{
    const double felt[] = {values[STRONG], values[FIRST_OF_PAIR], values[SECOND_OF_PAIR],
                           values[ONLY_NOISE], fmin(values[CAPPED], 0.5)};
    for (size_t i = 0; i < COUNT_OF(felt); i++)
        seed = 101 * seed + (uint64_t)lround(100 * felt[i]);
    Random random = random_stream(seed, 0, 0);
    for (size_t i = 0; i < (size_t)SEEDS * TARGETS; i++) {
        const double effects[] = {felt[0], felt[1] - felt[2], felt[4], 0};
        results[i] = 0.4 * effects[i % 4] + 0.03 * random_gaussian(&random);
    }
}

static void keys_get_the_verdicts_that_their_effects_deserve(void **state)
{
    need_optimiser();
    for (uint64_t seed = 1; seed <= 10; seed++) {
        Landscape landscape;
        make_landscape(&landscape, seed, PROBED_KEYS, 1);
        double values[PROBED_KEYS];
        double results[2 * PROBED_KEYS + 1][SEEDS * TARGETS];
        KeyProbe probes[2 * PROBED_KEYS];
        for (size_t k = 0; k < PROBED_KEYS; k++) {
            landscape.keys[k] = (FittedKey){.low = 0, .high = 1};
            values[k] = 0.5;
        }
        probe_results(values, seed, results[0]);
        for (size_t i = 0; i < COUNT_OF(probes); i++) {
            values[i / 2] = i % 2 == 0 ? 0.5 - PROBE_SHIFT : 0.5 + PROBE_SHIFT;
            probe_results(values, seed, results[i + 1]);
            probes[i] = (KeyProbe){values[i / 2], results[i + 1]};
            values[i / 2] = 0.5;
        }
        KeyFinding findings[PROBED_KEYS];
        identify_keys(&(ProbedFit){landscape.problem.keys, landscape.problem.targets, SEEDS, values,
                                   results[0], probes},
                      findings);
        assert_int_equal(findings[STRONG].verdict, VERDICT_DETERMINED);
        // Ten results, each with a slope of 0.4 and a noise of 0.03 and 0.01 together.
        assert_near(findings[STRONG].uncertainty, 2 * hypot(0.03, 0.01) / (0.4 * sqrt(10)), 0.012);
        assert_int_equal(findings[FIRST_OF_PAIR].verdict, VERDICT_TRADES_OFF);
        assert_int_equal(findings[FIRST_OF_PAIR].partner_count, 1);
        assert_int_equal(findings[FIRST_OF_PAIR].partners[0], SECOND_OF_PAIR);
        assert_int_equal(findings[SECOND_OF_PAIR].verdict, VERDICT_TRADES_OFF);
        assert_int_equal(findings[IDLE].verdict, VERDICT_NO_EFFECT);
        assert_int_equal(findings[ONLY_NOISE].verdict, VERDICT_WEAK);
        assert_int_equal(findings[CAPPED].verdict, VERDICT_ONE_SIDED);
        assert_true(findings[CAPPED].is_flat_above);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(twenty_noisy_keys_are_fitted_to_within_the_noise),
        cmocka_unit_test(a_good_start_is_improved_despite_the_noise),
        cmocka_unit_test(without_noise_the_truth_is_found_and_every_trial_is_allowed),
        cmocka_unit_test(a_larger_budget_repeats_the_trials_of_a_smaller_one),
        cmocka_unit_test(keys_get_the_verdicts_that_their_effects_deserve),
    };
    return RUN_TESTS(tests);
}
