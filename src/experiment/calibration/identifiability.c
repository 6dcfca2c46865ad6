#include "experiment/calibration/identifiability.h"

#include "experiment/calibration/optimiser.h"
#include "math/stats/order_statistics.h"
#include "math/stats/sample.h"

#include <stdlib.h>

const char *const KEY_VERDICT_NAMES[] = {"determined", "no effect", "one-sided", "weak",
                                         "trades off", "untested",  NULL};

// A key is determined if a change by this share of its range would show.
static const double SHIFT = 0.25;

// In standard deviations of a single run, which is what a recording is.
static const double VISIBLE = 2;

typedef struct {
    const ProbedFit *fit;
    size_t key_count, target_count, seed_count;
    // In standard deviations over a key's whole range: by key, seed and target, and their means.
    double *slopes, *mean_slopes;
    double *change, *by_seed; // to work in: by target, and by seed
} Sensitivities;

// A probe that could not be simulated gives way to the fit itself.
static KeyProbe probe_of(const ProbedFit *fit, size_t key, size_t side)
{
    const KeyProbe probe = fit->probes[2 * key + side];
    return probe.results != NULL ? probe : (KeyProbe){fit->values[key], fit->results};
}

// The median over the probes, since at some of them a crowd may jam.
static double noise_of(const Sensitivities *all, size_t target)
{
    double deviations[2 * MAX_FITTED_KEYS];
    for (size_t i = 0; i < 2 * all->key_count; i++) {
        const double *results = probe_of(all->fit, i / 2, i % 2).results;
        for (size_t seed = 0; seed < all->seed_count; seed++)
            all->by_seed[seed] = results[seed * all->target_count + target];
        deviations[i] = sample_moments((Sample){all->by_seed, all->seed_count}).sd;
    }
    const double deviation = median_in_place(deviations, 2 * all->key_count);
    const double tolerance = all->fit->targets.items[target].tolerance;
    return sqrt(deviation * deviation + tolerance * tolerance);
}

static void find_slopes(Sensitivities *all, Pool *pool)
{
    const size_t size = all->seed_count * all->target_count;
    all->slopes = POOL_NEW(pool, double, all->key_count *size);
    all->mean_slopes = POOL_NEW(pool, double, all->key_count * all->target_count);
    for (size_t target = 0; target < all->target_count; target++) {
        const double noise = noise_of(all, target);
        for (size_t k = 0; k < all->key_count; k++) {
            const FittedKey *key = &all->fit->keys.items[k];
            const KeyProbe below = probe_of(all->fit, k, 0);
            const KeyProbe above = probe_of(all->fit, k, 1);
            const double span = (above.value - below.value) / (key->high - key->low);
            for (size_t i = target; span > 0 && i < size; i += all->target_count) {
                const double slope = (above.results[i] - below.results[i]) / span / noise;
                all->slopes[k * size + i] = slope;
                all->mean_slopes[k * all->target_count + target] += slope / (double)all->seed_count;
            }
        }
    }
}

// The squared size of the change in the results, less all that the noise between seeds could have
// added to it. Otherwise any key that merely stirs a crowd would seem to have an effect.
static double effect_of(const Sensitivities *all, const double *step)
{
    const double seeds = (double)all->seed_count;
    double effect = 0;
    double variance = 0; // of that sum, if it were all noise; from few seeds, so itself rough
    for (size_t target = 0; target < all->target_count; target++) {
        for (size_t seed = 0; seed < all->seed_count; seed++) {
            all->by_seed[seed] = 0;
            for (size_t k = 0; k < all->key_count; k++)
                all->by_seed[seed] +=
                    step[k] *
                    all->slopes[(k * all->seed_count + seed) * all->target_count + target];
        }
        const Moments change = sample_moments((Sample){all->by_seed, all->seed_count});
        const double noise = change.squares / (seeds - 1) / seeds;
        effect += change.mean * change.mean - noise;
        variance += 2 * noise * noise * seeds / (seeds + 1);
    }
    return effect - 3 * sqrt(variance);
}

// The step's own length counts a little, so that keys move only where that hides something.
static double visibility(void *context, const double *step, double *gradient)
{
    const Sensitivities *all = context;
    double sum = 0;
    for (size_t target = 0; target < all->target_count; target++) {
        all->change[target] = 0;
        for (size_t k = 0; k < all->key_count; k++)
            all->change[target] += step[k] * all->mean_slopes[k * all->target_count + target];
        sum += all->change[target] * all->change[target];
    }
    for (size_t k = 0; k < all->key_count; k++) {
        double slope = step[k] / (SHIFT * SHIFT);
        sum += slope * step[k];
        for (size_t target = 0; target < all->target_count; target++)
            slope += all->change[target] * all->mean_slopes[k * all->target_count + target];
        if (gradient != NULL)
            gradient[k] = 2 * slope;
    }
    return sum;
}

// Moves the other keys, each by at most its range, so that the results change least.
static void hide_step(Sensitivities *all, size_t key, double *step)
{
    double low[MAX_FITTED_KEYS];
    double high[MAX_FITTED_KEYS];
    for (size_t k = 0; k < all->key_count; k++) {
        low[k] = k == key ? step[k] : -1;
        high[k] = k == key ? step[k] : 1;
    }
    if (all->key_count > 1)
        optimiser_minimise(&(OptimiserProblem){OPTIMISER_GRADIENT, visibility, all, all->key_count,
                                               low, high, .tolerance = 1e-8, .most_calls = 2000},
                           step);
}

static void name_partners(const Sensitivities *all, size_t key, const double *step,
                          KeyFinding *finding)
{
    double hidden[MAX_FITTED_KEYS] = {0}; // how much of the key's effect each undoes
    for (size_t k = 0; k < all->key_count; k++) {
        for (size_t target = 0; k != key && target < all->target_count; target++)
            hidden[k] -= step[k] * all->mean_slopes[k * all->target_count + target] *
                         all->mean_slopes[key * all->target_count + target];
    }
    double least = 0;
    while (finding->partner_count < MOST_PARTNERS) {
        size_t most = key;
        for (size_t k = 0; k < all->key_count; k++)
            most = hidden[k] > hidden[most] ? k : most;
        if (hidden[most] <= least)
            return;
        least = fmax(least, hidden[most] / 4);
        finding->partners[finding->partner_count++] = most;
        hidden[most] = 0;
    }
}

static bool changes_results(const Sensitivities *all, KeyProbe probe)
{
    for (size_t i = 0; i < all->seed_count * all->target_count; i++) {
        if (probe.results[i] != all->fit->results[i])
            return true;
    }
    return false;
}

static KeyFinding identify_key(Sensitivities *all, size_t key)
{
    const KeyProbe below = probe_of(all->fit, key, 0);
    const KeyProbe above = probe_of(all->fit, key, 1);
    const bool acts_below = changes_results(all, below);
    const bool acts_above = changes_results(all, above);
    KeyFinding finding = {.uncertainty = NAN};
    if (!acts_below && !acts_above) {
        finding.verdict = below.value == above.value ? VERDICT_UNTESTED : VERDICT_NO_EFFECT;
        return finding;
    }
    finding.is_flat_above = !acts_above && above.value != all->fit->values[key];
    if (finding.is_flat_above || (!acts_below && below.value != all->fit->values[key])) {
        finding.verdict = VERDICT_ONE_SIDED;
        return finding;
    }
    double step[MAX_FITTED_KEYS] = {0};
    step[key] = SHIFT;
    const double alone = effect_of(all, step);
    hide_step(all, key, step);
    const double effect = fmin(alone, effect_of(all, step));
    const double share = effect > 0 ? SHIFT * VISIBLE / sqrt(effect) : INFINITY;
    if (share <= 1)
        finding.uncertainty =
            share * (all->fit->keys.items[key].high - all->fit->keys.items[key].low);
    if (share > SHIFT && alone >= VISIBLE * VISIBLE)
        name_partners(all, key, step, &finding);
    finding.verdict = share <= SHIFT              ? VERDICT_DETERMINED
                      : finding.partner_count > 0 ? VERDICT_TRADES_OFF
                                                  : VERDICT_WEAK;
    return finding;
}

void identify_keys(const ProbedFit *fit, KeyFinding *findings)
{
    Pool pool = {0};
    Sensitivities all = {fit,
                         fit->keys.count,
                         fit->targets.count,
                         fit->seed_count,
                         .change = POOL_NEW(&pool, double, fit->targets.count),
                         .by_seed = POOL_NEW(&pool, double, fit->seed_count)};
    find_slopes(&all, &pool);
    for (size_t key = 0; key < all.key_count; key++)
        findings[key] = identify_key(&all, key);
    pool_free(&pool);
}
