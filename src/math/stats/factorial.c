// Each person's values become orthonormal contrasts between conditions. The contrasts that belong
// to one set of factors within people form a stratum, which has its own error. Each effect is then
// a comparison of groups in one stratum.
#include "math/stats/factorial.h"

#include "base/maths.h"
#include "math/stats/decimal.h"
#include "math/stats/distributions.h"
#include "math/stats/sphericity.h"

#include <gsl/gsl_blas.h>
#include <stdlib.h>
#include <string.h>

FactorialFit factorial_fit(FactorialData data, Pool *pool)
{
    const size_t groups = crossing_cells(&data.crossing, crossing_between(&data.crossing));
    const size_t width = crossing_cells(&data.crossing, crossing_within(&data.crossing));
    FactorialFit fit = {data,
                        groups,
                        width,
                        (double)(data.people - groups),
                        POOL_NEW(pool, double, groups),
                        POOL_NEW(pool, double, groups *width),
                        POOL_NEW(pool, double, data.people *width),
                        0};
    // About each cell's first value, so that equal values have no spread at all.
    double *firsts = NEW(double, groups *width);
    for (size_t person = 0; person < data.people; person++) {
        const size_t cell = data.group_of[person] * width;
        const double *values = &data.values[person * width];
        if (fit.sizes[data.group_of[person]]++ == 0)
            memcpy(&firsts[cell], values, width * sizeof *values);
        for (size_t c = 0; c < width; c++) {
            fit.residuals[person * width + c] = decimal_subtract(values[c], firsts[cell + c]);
            fit.means[cell + c] += fit.residuals[person * width + c];
            fit.rounding = fmax(fit.rounding, fabs(values[c]));
        }
    }
    for (size_t cell = 0; cell < groups * width; cell++)
        fit.means[cell] /= fit.sizes[cell / width];
    for (size_t person = 0; person < data.people; person++) {
        for (size_t c = 0; c < width; c++)
            fit.residuals[person * width + c] -= fit.means[data.group_of[person] * width + c];
    }
    for (size_t cell = 0; cell < groups * width; cell++)
        fit.means[cell] += firsts[cell];
    free(firsts);
    const double error = 1e-14 * fit.rounding;
    fit.rounding = error * error;
    return fit;
}

double *factorial_mean_variances(const FactorialFit *fit, FactorSet between, Pool *pool)
{
    const FactorCrossing *crossing = &fit->data.crossing;
    const size_t cells = crossing_cells(crossing, between);
    const double share = (double)cells / (double)fit->groups;
    double *variances = POOL_NEW(pool, double, cells);
    for (size_t g = 0; g < fit->groups; g++)
        variances[crossing_project(crossing, crossing_between(crossing), g, between)] +=
            share * share / fit->sizes[g];
    return variances;
}

typedef void LineChange(double *values, CellLine line);

// Helmert's contrasts, with the scaled mean in the first place.
static void make_contrasts(double *values, CellLine line)
{
    const double first = values[line.first];
    double earlier = 0;
    for (size_t i = 1; i < line.count; i++) {
        double *place = &values[line.first + i * line.stride];
        const double value = *place - first;
        *place = ((double)i * value - earlier) / sqrt((double)(i * (i + 1)));
        earlier += value;
    }
    values[line.first] = (first + earlier / (double)line.count) * sqrt((double)line.count);
}

static void remove_mean(double *values, CellLine line)
{
    double sum = 0;
    for (size_t i = 0; i < line.count; i++)
        sum += values[line.first + i * line.stride];
    for (size_t i = 0; i < line.count; i++)
        values[line.first + i * line.stride] -= sum / (double)line.count;
}

// Along each factor, in each of `tables` tables of the set's cells.
static void change_lines(const FactorCrossing *crossing, FactorSet set, LineChange *change,
                         double *values, size_t tables)
{
    const size_t cells = tables * crossing_cells(crossing, set);
    for (size_t f = 0; f < crossing->count; f++) {
        for (size_t line = 0; factor_is_in(f, set) && line < cells / crossing->levels[f]; line++)
            change(values, crossing_line(crossing, set, f, line));
    }
}

static double dot(const double *a, const double *b, size_t count)
{
    return cblas_ddot((int)count, a, 1, b, 1);
}

// m' (P V P)^+ m, where V holds the variances of the means m, and P leaves only the effect of all
// the set's factors together. Conjugate gradients need no matrix, which for two factors of 200
// levels would have 39,601 rows, and take a single step if the groups are equal. Overwrites
// `means`.
static double hypothesis_squares(const FactorCrossing *crossing, FactorSet set, double *means,
                                 const double *variances)
{
    const size_t cells = crossing_cells(crossing, set);
    double *rest = means;
    change_lines(crossing, set, remove_mean, rest, 1);
    change_lines(crossing, set, remove_mean, rest, 1); // what rounding left of larger effects
    double *direction = memcpy(NEW(double, cells), rest, cells * sizeof *rest);
    double size = dot(rest, rest, cells);
    const double small = 1e-22 * size;
    double squares = isfinite(size) ? 0 : INFINITY;
    while (size > small) {
        double curvature = 0;
        for (size_t i = 0; i < cells; i++)
            curvature += variances[i] * direction[i] * direction[i];
        const double step = size / curvature;
        squares += step * size;
        for (size_t i = 0; i < cells; i++)
            rest[i] -= step * variances[i] * direction[i];
        change_lines(crossing, set, remove_mean, rest, 1);
        const double last_size = size;
        size = dot(rest, rest, cells);
        for (size_t i = 0; i < cells; i++)
            direction[i] = rest[i] + size / last_size * direction[i];
    }
    free(direction);
    return squares;
}

typedef struct {
    size_t width;
    double *means, *residuals; // a row for each contrast, by group and by person
} ErrorStratum;

static FactorSet stratum_of(const FactorCrossing *crossing, size_t contrast)
{
    FactorSet set = 0;
    for (size_t f = crossing->between; f < crossing->count; f++) {
        if (crossing_project(crossing, crossing_within(crossing), contrast, factor_alone(f)) > 0)
            set |= factor_alone(f);
    }
    return set;
}

static double *contrasts_of(const FactorialFit *fit, const double *values, size_t rows, Pool *pool)
{
    const size_t count = rows * fit->conditions;
    double *contrasts = memcpy(POOL_NEW(pool, double, count), values, count * sizeof *values);
    change_lines(&fit->data.crossing, crossing_within(&fit->data.crossing), make_contrasts,
                 contrasts, rows);
    return contrasts;
}

static size_t contrast_count(const FactorCrossing *crossing, FactorSet set)
{
    size_t count = 1;
    for (size_t f = 0; f < crossing->count; f++)
        count *= factor_is_in(f, set) ? crossing->levels[f] - 1 : 1;
    return count;
}

static double *stratum_rows(const FactorialFit *fit, FactorSet within, const double *contrasts,
                            size_t length, Pool *pool)
{
    double *rows = POOL_NEW(pool, double, contrast_count(&fit->data.crossing, within) * length);
    double *next = rows;
    for (size_t c = 0; c < fit->conditions; c++) {
        if (stratum_of(&fit->data.crossing, c) != within)
            continue;
        for (size_t i = 0; i < length; i++)
            *next++ = contrasts[i * fit->conditions + c];
    }
    return rows;
}

static void test_sphericity(const FactorialFit *fit, ErrorStratum stratum, FactorialEffect *shared)
{
    const double p = (double)stratum.width;
    const size_t size = min_size(stratum.width, fit->data.people);
    double *products = NEW(double, size *size);
    const gsl_matrix_view residuals =
        gsl_matrix_view_array(stratum.residuals, stratum.width, fit->data.people);
    gsl_matrix_view square = gsl_matrix_view_array(products, size, size);
    gsl_blas_dsyrk(CblasLower, size == stratum.width ? CblasNoTrans : CblasTrans, 1,
                   &residuals.matrix, 0, &square.matrix);
    const Epsilons epsilons = sphericity_epsilons(products, size, p, fit->df);
    shared->eps_gg = epsilons.gg;
    shared->eps_hf = epsilons.hf;
    const double log_w = p <= fit->df ? sphericity_factorise(products, size) : NAN;
    if (isnan(log_w)) {
        shared->why_no_mauchly = p <= fit->df ? "some conditions follow exactly from the others"
                                              : "there are too few people for so many conditions";
    } else {
        shared->mauchly_w = exp(log_w);
        shared->mauchly_p = mauchly_p(log_w, p, fit->df);
    }
    free(products);
}

// What all effects in the stratum have in common.
static FactorialEffect stratum_error(const FactorialFit *fit, ErrorStratum stratum)
{
    FactorialEffect shared = {
        .ss_error = dot(stratum.residuals, stratum.residuals, stratum.width * fit->data.people),
        .df2 = fit->df * (double)stratum.width,
        .eps_gg = 1,
        .eps_hf = 1,
        .mauchly_w = NAN,
        .mauchly_p = NAN};
    if (!isfinite(shared.ss_error)) {
        shared.why = "the values are too large to square";
    } else if (shared.ss_error <= fit->rounding * shared.df2) {
        shared.why = "no variation is left to test against";
        shared.ss_error = 0;
    }
    if (stratum.width > 1 && shared.why != NULL)
        shared.eps_gg = shared.eps_hf = NAN;
    else if (stratum.width > 1)
        test_sphericity(fit, stratum, &shared);
    return shared;
}

static double effect_squares(const FactorialFit *fit, ErrorStratum stratum, FactorSet between)
{
    const FactorCrossing *crossing = &fit->data.crossing;
    Pool pool = {0};
    const size_t cells = crossing_cells(crossing, between);
    const double *variances = factorial_mean_variances(fit, between, &pool);
    double *means = POOL_NEW(&pool, double, cells);
    double squares = 0;
    for (size_t c = 0; c < stratum.width; c++) {
        memset(means, 0, cells * sizeof *means);
        for (size_t g = 0; g < fit->groups; g++)
            means[crossing_project(crossing, crossing_between(crossing), g, between)] +=
                stratum.means[c * fit->groups + g] * (double)cells / (double)fit->groups;
        squares += hypothesis_squares(crossing, between, means, variances);
    }
    pool_free(&pool);
    const double values = (double)(fit->data.people * fit->conditions);
    return isfinite(squares) && squares <= fit->rounding * values ? 0 : squares;
}

static void test_effect(FactorialEffect *effect, double all_errors)
{
    if (!isfinite(effect->ss))
        effect->why = "the values are too large to square";
    effect->f =
        effect->why == NULL ? effect->ss / effect->df1 / (effect->ss_error / effect->df2) : NAN;
    effect->p = f_upper(effect->f, effect->df1, effect->df2);
    effect->p_gg = f_upper(effect->f, effect->df1 * effect->eps_gg, effect->df2 * effect->eps_gg);
    effect->p_hf = f_upper(effect->f, effect->df1 * effect->eps_hf, effect->df2 * effect->eps_hf);
    effect->eta_p2 = ratio(effect->ss, effect->ss + effect->ss_error);
    effect->eta_g2 = ratio(effect->ss, effect->ss + all_errors);
}

void factorial_anova(const FactorialFit *fit, FactorialEffect effects[FACTOR_SETS])
{
    const FactorCrossing *crossing = &fit->data.crossing;
    Pool pool = {0};
    const double *means = contrasts_of(fit, fit->means, fit->groups, &pool);
    const double *residuals = contrasts_of(fit, fit->residuals, fit->data.people, &pool);
    double all_errors = 0;
    for (FactorSet within = 0; within <= crossing_all(crossing);
         within += factor_alone(crossing->between)) {
        const ErrorStratum stratum = {
            contrast_count(crossing, within), stratum_rows(fit, within, means, fit->groups, &pool),
            stratum_rows(fit, within, residuals, fit->data.people, &pool)};
        const FactorialEffect shared = stratum_error(fit, stratum);
        all_errors += shared.ss_error;
        for (FactorSet between = within == 0; between <= crossing_between(crossing); between++) {
            FactorialEffect *effect = &effects[between | within];
            *effect = shared;
            effect->ss = effect_squares(fit, stratum, between);
            effect->df1 = (double)contrast_count(crossing, between | within);
        }
    }
    for (FactorSet set = 1; set <= crossing_all(crossing); set++)
        test_effect(&effects[set], all_errors);
    pool_free(&pool);
}

Anova factorial_levene(const FactorialFit *fit)
{
    Pool pool = {0};
    Sample *groups = POOL_NEW(&pool, Sample, fit->groups);
    double **next = POOL_NEW(&pool, double *, fit->groups);
    for (size_t g = 0; g < fit->groups; g++) {
        next[g] = POOL_NEW(&pool, double, (size_t)fit->sizes[g]);
        groups[g] = (Sample){next[g], (size_t)fit->sizes[g]};
    }
    for (size_t person = 0; person < fit->data.people; person++) {
        double *mean = next[fit->data.group_of[person]]++;
        for (size_t c = 0; c < fit->conditions; c++)
            *mean += fit->residuals[person * fit->conditions + c] / (double)fit->conditions;
    }
    const Anova levene = levene_on_medians(groups, fit->groups);
    pool_free(&pool);
    return levene;
}

Shapiro factorial_shapiro(const FactorialFit *fit)
{
    double *residuals = NEW(double, fit->data.people);
    Shapiro worst = {NAN, NAN, NULL};
    double tested = 0;
    for (size_t c = 0; c < fit->conditions; c++) {
        for (size_t person = 0; person < fit->data.people; person++)
            residuals[person] = fit->residuals[person * fit->conditions + c];
        const Shapiro test = shapiro_wilk((Sample){residuals, fit->data.people});
        tested += test.why == NULL;
        if (isnan(worst.p) || test.p < worst.p)
            worst = test;
    }
    free(residuals);
    worst.p = worst.p * tested > 1 ? 1 : worst.p * tested;
    return worst;
}
