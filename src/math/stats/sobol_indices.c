// The estimators are Saltelli's for the first index and Jansen's for the total. Each is a mean of
// products, whose two factors are taken from different seeds, so that noise adds nothing to it. A
// fitted polynomial serves as a control variate: the error that the same points make in its known
// variances is taken off.
#include "math/stats/sobol_indices.h"

#include "base/memory.h"
#include "math/stats/distributions.h"
#include "math/stats/polynomial_fit.h"
#include "math/stats/space_filling.h"

#include <math.h>
#include <stdlib.h>

// With more samples lost, the polynomial may have to guess at a whole region.
static const double MOST_LOST = 0.02;

// The parts are the variance, and then each input's first and total part of it.
typedef struct {
    Responses responses;
    size_t inputs, size, samples, parts; // `size` points make a sample
    bool *is_whole;                      // by sample and seed
    size_t *whole_seeds;                 // by sample
    size_t least_seeds;                  // that a sample needs
    double *centres;                     // by seed
    double *sums; // by the seed that is left out (last, none), then by part, and then by block
    Pool pool;
} SobolWork;

static double response_at(const SobolWork *work, size_t sample, size_t point, size_t seed)
{
    return work->responses.values[(sample * work->size + point) * work->responses.seeds + seed];
}

static size_t choose_samples(SobolWork *work)
{
    const size_t seeds = work->responses.seeds;
    work->is_whole = POOL_NEW(&work->pool, bool, (work->samples * seeds));
    work->whole_seeds = POOL_NEW(&work->pool, size_t, work->samples);
    size_t with_one = 0;
    size_t with_two = 0;
    for (size_t i = 0; i < work->samples; i++) {
        for (size_t s = 0; s < seeds; s++) {
            size_t point = 0;
            while (point < work->size && !isnan(response_at(work, i, point, s)))
                point++;
            work->is_whole[i * seeds + s] = point == work->size;
            work->whole_seeds[i] += point == work->size;
        }
        with_one += work->whole_seeds[i] >= 1;
        with_two += work->whole_seeds[i] >= 2;
    }
    work->least_seeds = 2 * with_two > with_one ? 2 : 1;
    return work->least_seeds == 2 ? with_two : with_one;
}

static bool is_used(const SobolWork *work, size_t sample)
{
    return work->whole_seeds[sample] >= work->least_seeds;
}

static void find_centres(SobolWork *work)
{
    const size_t seeds = work->responses.seeds;
    work->centres = POOL_NEW(&work->pool, double, seeds);
    for (size_t s = 0; s < seeds; s++) {
        double count = 0;
        for (size_t i = 0; i < work->samples; i++) {
            for (size_t point = 0; point < 2 && is_used(work, i) && work->is_whole[i * seeds + s];
                 point++)
                work->centres[s] += (response_at(work, i, point, s) - work->centres[s]) / ++count;
        }
    }
}

typedef struct {
    size_t part;
    double weight;
    size_t u[2], v[2]; // each factor is the first point less the second, or less the centre
} SobolProduct;

#define CENTRE SIZE_MAX

// The variance has two products, and each other part has one.
static SobolProduct product_of(size_t index)
{
    const size_t mixed = index / 2 + 1;
    if (index < 2)
        return (SobolProduct){0, 0.5, {index, CENTRE}, {index, CENTRE}};
    return index % 2 == 0 ? (SobolProduct){index - 1, 1, {1, CENTRE}, {mixed, 0}}
                          : (SobolProduct){index - 1, 0.5, {mixed, 0}, {mixed, 0}};
}

static double factor_at(const SobolWork *work, size_t sample, const size_t points[2], size_t seed)
{
    return response_at(work, sample, points[0], seed) -
           (points[1] == CENTRE ? work->centres[seed] : response_at(work, sample, points[1], seed));
}

static double *sums_of(const SobolWork *work, size_t left_out, size_t part)
{
    return &work->sums[(left_out * work->parts + part) * SOBOL_BLOCKS];
}

// `correction` is what the control variate adds.
static void add_product(SobolWork *work, size_t sample, SobolProduct product, double correction)
{
    const size_t seeds = work->responses.seeds;
    const bool *is_whole = &work->is_whole[sample * seeds];
    double all[3] = {0, 0, 0};
    for (size_t s = 0; s < seeds; s++) {
        const double u = is_whole[s] ? factor_at(work, sample, product.u, s) : 0;
        const double v = is_whole[s] ? factor_at(work, sample, product.v, s) : 0;
        all[0] += u;
        all[1] += v;
        all[2] += u * v;
    }
    for (size_t s = 0; s <= seeds; s++) {
        const bool leaves =
            s < seeds && is_whole[s] && work->whole_seeds[sample] > work->least_seeds;
        const double u = leaves ? factor_at(work, sample, product.u, s) : 0;
        const double v = leaves ? factor_at(work, sample, product.v, s) : 0;
        const double n = (double)(work->whole_seeds[sample] - leaves);
        const double both = (all[0] - u) * (all[1] - v);
        const double mean =
            work->least_seeds == 2 ? (both - (all[2] - u * v)) / (n * (n - 1)) : both / (n * n);
        sums_of(work, s, product.part)[sample % SOBOL_BLOCKS] +=
            product.weight * (mean + correction);
    }
}

static int by_falling(const void *left, const void *right, void *context)
{
    const double *sizes = context;
    const uint32_t a = *(const uint32_t *)left;
    const uint32_t b = *(const uint32_t *)right;
    return sizes[a] != sizes[b] ? (sizes[a] < sizes[b] ? 1 : -1) : (a > b) - (a < b);
}

// An input that changes nothing stays out of the polynomial, so that its indices are exactly 0.
static PolynomialFit fit_control(SobolWork *work, const InputColumn *inputs, bool is_wanted)
{
    double *means = pool_adopt(&work->pool, responses_means(work->responses));
    double *changes = POOL_NEW(&work->pool, double, work->inputs);
    uint32_t *ranked = POOL_NEW(&work->pool, uint32_t, work->inputs);
    size_t count = 0;
    for (uint32_t k = 0; k < work->inputs && is_wanted; k++) {
        for (size_t i = 0; i < work->samples; i++) {
            const double change = means[i * work->size + k + 2] - means[i * work->size];
            changes[k] += isnan(change) ? 0 : change * change;
        }
        if (changes[k] > 0)
            ranked[count++] = k;
    }
    qsort_r(ranked, count, sizeof *ranked, by_falling, changes);
    return polynomial_fit(means, work->responses.points, work->size, inputs, work->inputs, ranked,
                          count);
}

static void add_samples(SobolWork *work, const PolynomialFit *control)
{
    double centre = 0;
    double count = 0;
    for (size_t i = 0; i < work->samples; i++) {
        for (size_t point = 0; point < 2 && is_used(work, i); point++)
            centre += (control->fitted[i * work->size + point] - centre) / ++count;
    }
    work->sums =
        POOL_NEW(&work->pool, double, ((work->responses.seeds + 1) * work->parts * SOBOL_BLOCKS));
    for (size_t index = 0; index <= work->parts; index++) {
        const SobolProduct product = product_of(index);
        const double exact = index < 2        ? control->variance
                             : index % 2 == 0 ? control->alone[index / 2 - 1]
                                              : 2 * control->in_all[index / 2 - 1];
        for (size_t i = 0; i < work->samples; i++) {
            const double *g = &control->fitted[i * work->size];
            const double u = g[product.u[0]] - (product.u[1] == CENTRE ? centre : g[product.u[1]]);
            const double v = g[product.v[0]] - (product.v[1] == CENTRE ? centre : g[product.v[1]]);
            if (is_used(work, i))
                add_product(work, i, product, exact - u * v);
        }
    }
}

// SOBOL_BLOCKS leaves out no block.
static double index_without(const SobolWork *work, size_t part, size_t seed, size_t block)
{
    double sums[2] = {0, 0};
    for (size_t b = 0; b < SOBOL_BLOCKS; b++) {
        sums[0] += b != block ? sums_of(work, seed, part)[b] : 0;
        sums[1] += b != block ? sums_of(work, seed, 0)[b] : 0;
    }
    return sums[1] > 0 ? sums[0] / sums[1] : NAN;
}

// What the choice of seeds adds to an index's variance, by a jackknife over seeds. The part that
// differs from block to block is taken off, since the bootstrap of blocks has counted it.
static double seed_variance(const SobolWork *work, size_t part)
{
    const size_t seeds = work->responses.seeds;
    const double n = (double)seeds;
    double by_block[SOBOL_BLOCKS + 1] = {0};
    for (size_t s = 0; s < seeds; s++) {
        for (size_t b = 0; b <= SOBOL_BLOCKS; b++)
            by_block[b] += index_without(work, part, s, b) / n;
    }
    double between = 0;
    double crossed = 0;
    for (size_t s = 0; s < seeds; s++) {
        double changes[SOBOL_BLOCKS + 1];
        for (size_t b = 0; b <= SOBOL_BLOCKS; b++)
            changes[b] = index_without(work, part, s, b) - by_block[b];
        between += changes[SOBOL_BLOCKS] * changes[SOBOL_BLOCKS];
        crossed += sample_moments((Sample){changes, SOBOL_BLOCKS}).squares;
    }
    return fmax((between - crossed * (SOBOL_BLOCKS - 1) / SOBOL_BLOCKS) * (n - 1) / n, 0);
}

static IndexEstimate estimate_part(const SobolWork *work, size_t part)
{
    const size_t seeds = work->responses.seeds;
    bool has_samples[SOBOL_BLOCKS] = {false};
    for (size_t i = 0; i < work->samples; i++)
        has_samples[i % SOBOL_BLOCKS] |= is_used(work, i);
    double above[SOBOL_BLOCKS];
    double below[SOBOL_BLOCKS];
    size_t blocks = 0;
    for (size_t b = 0; b < SOBOL_BLOCKS; b++) {
        above[blocks] = sums_of(work, seeds, part)[b];
        below[blocks] = sums_of(work, seeds, 0)[b];
        blocks += has_samples[b];
    }
    const double value = index_without(work, part, seeds, SOBOL_BLOCKS);
    const double error = bootstrap_ratio_error(above, below, blocks);
    const double of_blocks = error * error;
    const double of_seeds = seeds > 2 ? seed_variance(work, part) : 0;
    const double variance = of_blocks + of_seeds;
    // Satterthwaite's degrees of freedom.
    const double df = variance * variance /
                      (of_blocks * of_blocks / ((double)blocks - 1) +
                       of_seeds * of_seeds / fmax((double)seeds - 1, 1));
    const double half = variance == 0 ? 0 : t_critical(0.05, df) * sqrt(variance);
    return (IndexEstimate){value, value - half, value + half};
}

SobolBasis sobol_indices(Responses responses, const InputColumn *inputs, size_t count,
                         SobolIndex *indices)
{
    SobolWork work = {responses, count, count + 2, responses.points / (count + 2),
                      .parts = 2 * count + 1};
    const size_t used = choose_samples(&work);
    find_centres(&work);
    PolynomialFit control =
        fit_control(&work, inputs, (double)used >= (1 - MOST_LOST) * (double)work.samples);
    add_samples(&work, &control);
    for (size_t k = 0; k < count; k++)
        indices[k] = (SobolIndex){estimate_part(&work, 2 * k + 1), estimate_part(&work, 2 * k + 2)};
    polynomial_fit_free(&control);
    pool_free(&work.pool);
    return (SobolBasis){used, work.least_seeds == 2};
}
