#include "math/stats/main_effects.h"

#include "base/maths.h"
#include "base/memory.h"
#include "math/stats/distributions.h"
#include "math/stats/midranks.h"
#include "math/stats/polynomial_fit.h"

#include <stdlib.h>

static const double COLLINEAR = 1e-9; // the share of a column's squares that counts as none

// Sums of products of the columns: a constant, each input's, and last the response.
typedef struct {
    size_t n, size;
    size_t *starts;             // of each input's columns, and then of the response
    double *products, *reduced; // `reduced` is what is left once some columns are fitted
    double total;               // the response's squares about its mean
    Pool pool;
} CrossProducts;

// Midranks from 0 to 1, by point, among the points that have a `y`; NAN at the others.
static double *rank_places(const double *values, const double *y, size_t points, size_t *distinct,
                           Pool *pool)
{
    double *kept = NEW(double, points);
    size_t n = 0;
    for (size_t p = 0; p < points; p++) {
        if (!isnan(y[p]))
            kept[n++] = values[p];
    }
    double *places = POOL_NEW(pool, double, points);
    double *ranks = NEW(double, n);
    bool *is_seen = NEW(bool, n + 1);
    midranks((Sample){kept, n}, ranks);
    *distinct = 0;
    for (size_t p = 0, i = 0; p < points; p++) {
        places[p] = isnan(y[p]) ? NAN : (ranks[i] - 0.5) / (double)n;
        if (isnan(y[p]))
            continue;
        const size_t rank = (size_t)ranks[i++];
        *distinct += !is_seen[rank];
        is_seen[rank] = true;
    }
    free(is_seen);
    free(ranks);
    free(kept);
    return places;
}

static size_t last_category(const InputColumn *input, size_t points)
{
    double last = 0;
    for (size_t p = 0; p < points; p++)
        last = fmax(last, input->values[p]);
    return (size_t)last;
}

// A number enters as polynomials of its rank, up to `degree`.
static CrossProducts cross_products(const double *y, size_t points, const InputColumn *inputs,
                                    size_t count, size_t degree)
{
    CrossProducts sums = {0};
    sums.starts = POOL_NEW(&sums.pool, size_t, count + 1);
    double **places = POOL_NEW(&sums.pool, double *, count);
    sums.starts[0] = 1;
    for (size_t k = 0; k < count; k++) {
        size_t distinct = 0;
        places[k] = rank_places(inputs[k].values, y, points, &distinct, &sums.pool);
        sums.starts[k + 1] = sums.starts[k] + (inputs[k].is_categorical
                                                   ? last_category(&inputs[k], points)
                                                   : min_size(degree, max_size(distinct, 1) - 1));
    }
    const size_t size = sums.size = sums.starts[count] + 1;
    sums.products = POOL_NEW(&sums.pool, double, (size * size));
    sums.reduced = POOL_NEW(&sums.pool, double, (size * size));
    double *row = POOL_NEW(&sums.pool, double, size);
    double mean = 0;
    for (size_t p = 0; p < points; p++)
        mean += isnan(y[p]) ? 0 : (y[p] - mean) / (double)++sums.n;
    for (size_t p = 0; p < points; p++) {
        if (isnan(y[p]))
            continue;
        for (size_t k = 0; k < count; k++) {
            double powers[HIGHEST_DEGREE + 1];
            orthonormal_polynomials(places[k][p], 0, powers);
            for (size_t i = 1; i <= sums.starts[k + 1] - sums.starts[k]; i++)
                row[sums.starts[k] + i - 1] =
                    inputs[k].is_categorical ? inputs[k].values[p] == (double)i : powers[i];
        }
        row[0] = 1;
        row[size - 1] = y[p] - mean;
        for (size_t i = 0; i < size; i++) {
            for (size_t j = 0; j < size && row[i] != 0; j++)
                sums.products[i * size + j] += row[i] * row[j];
        }
    }
    sums.total = sums.products[size * size - 1];
    return sums;
}

// Takes these columns out of all the others, and counts those that add something.
static double fit_columns(CrossProducts *sums, size_t begin, size_t end)
{
    const size_t size = sums->size;
    double rank = 0;
    for (size_t c = begin; c < end; c++) {
        const double *pivot = &sums->reduced[c * size];
        if (pivot[c] <= COLLINEAR * sums->products[c * size + c])
            continue;
        rank++;
        for (size_t i = 0; i < size; i++) {
            const double slope = sums->reduced[i * size + c] / pivot[c];
            for (size_t j = 0; j < size && i != c; j++)
                sums->reduced[i * size + j] -= slope * pivot[j];
        }
    }
    return rank;
}

static double fit_others(CrossProducts *sums, size_t input)
{
    memcpy(sums->reduced, sums->products, sums->size * sums->size * sizeof(double));
    const double rank = fit_columns(sums, 0, sums->starts[input]);
    return rank + fit_columns(sums, sums->starts[input + 1], sums->size - 1);
}

static double residual_squares(const CrossProducts *sums)
{
    const double squares = sums->reduced[sums->size * sums->size - 1];
    return squares > 1e-12 * sums->total ? squares : 0;
}

typedef struct {
    double squares, df, residual, residual_df, p;
} AddedFit;

// After fit_others, which gave `rank`.
static AddedFit fit_last(CrossProducts *sums, size_t input, double rank)
{
    const double before = residual_squares(sums);
    AddedFit fit = {.df = fit_columns(sums, sums->starts[input], sums->starts[input + 1])};
    fit.residual = residual_squares(sums);
    fit.squares = before - fit.residual > 1e-12 * sums->total ? before - fit.residual : 0;
    fit.residual_df = (double)sums->n - rank - fit.df;
    fit.p = fit.df == 0 || fit.residual_df < 1 ? NAN
            : fit.squares == 0                 ? 1
            : fit.residual == 0                ? 0
                                : f_upper(fit.squares / fit.df / (fit.residual / fit.residual_df),
                                          fit.df, fit.residual_df);
    return fit;
}

double main_effects(const double *y, size_t points, const InputColumn *inputs, size_t count,
                    bool is_grid, MainEffect *effects)
{
    size_t n = 0;
    for (size_t p = 0; p < points; p++)
        n += isnan(y[p]) ? 0 : 1;
    // About four points for each coefficient.
    const size_t degree = is_grid ? HIGHEST_DEGREE : min_size(max_size(n / (4 * count), 1), 6);
    CrossProducts sums = cross_products(y, points, inputs, count, degree);
    double explained = NAN;
    double all = 0;
    for (size_t k = 0; k < count; k++) {
        const AddedFit fit = fit_last(&sums, k, fit_others(&sums, k));
        const double chance = is_grid               ? 0
                              : fit.residual_df > 0 ? fit.residual / fit.residual_df
                                                    : NAN;
        const double own =
            fit.df > 0 && !isnan(chance) ? fmax(fit.squares - fit.df * chance, 0) : NAN;
        effects[k] = (MainEffect){own, fit.squares, fit.df, fit.p};
        all += isnan(own) ? 0 : own;
        explained = 1 - (is_grid ? fit.residual : chance * ((double)n - 1)) / sums.total;
    }
    // Where the inputs are correlated, part of the fit is no single input's. It is shared out in
    // proportion, unless some input has no part of its own.
    explained = explained < 0 ? 0 : explained;
    bool is_shared = all > 0;
    for (size_t k = 0; k < count; k++)
        is_shared &= effects[k].df > 0;
    for (size_t k = 0; k < count; k++)
        effects[k].share *= is_shared ? explained / all : 1 / sums.total;
    pool_free(&sums.pool);
    return explained;
}

void partial_rank_correlations(const double *y, size_t points, const InputColumn *inputs,
                               size_t count, RankCorrelation *correlations)
{
    Pool pool = {0};
    size_t distinct = 0;
    const double *ranks = rank_places(y, y, points, &distinct, &pool);
    CrossProducts sums = cross_products(ranks, points, inputs, count, 1);
    for (size_t k = 0; k < count; k++) {
        const double rank = fit_others(&sums, k);
        const double sign = sums.reduced[sums.starts[k] * sums.size + sums.size - 1];
        const AddedFit fit = fit_last(&sums, k, rank);
        const double size = fit.squares > 0 ? sqrt(fit.squares / (fit.squares + fit.residual)) : 0;
        const bool has_r =
            sums.starts[k + 1] - sums.starts[k] == 1 && !isnan(fit.p) && distinct > 1;
        const double r = !has_r ? NAN : sign < 0 && size > 0 ? -size : size;
        // Fisher's z, with Bonett and Wright's variance for rank correlations.
        const double half =
            fit.residual_df > 1 ? 1.959964 * sqrt((1 + r * r / 2) / (fit.residual_df - 1)) : NAN;
        correlations[k] = (RankCorrelation){{r, tanh(atanh(r) - half), tanh(atanh(r) + half)},
                                            distinct > 1 ? fit.p : NAN};
    }
    pool_free(&sums.pool);
    pool_free(&pool);
}
