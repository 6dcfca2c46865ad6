#include "math/stats/marginal_means.h"

#include "base/maths.h"
#include "math/stats/distributions.h"
#include "math/stats/sphericity.h"

#include <gsl/gsl_blas.h>
#include <stdlib.h>

// Of a condition, less another unless that is NULL.
static double residual_variance(const FactorialFit *fit, const double *residuals,
                                const double *other)
{
    double squares = 0;
    for (size_t person = 0; person < fit->data.people; person++) {
        const double residual = residuals[person] - (other != NULL ? other[person] : 0);
        squares += residual * residual;
    }
    return isfinite(squares) && squares / fit->df <= fit->rounding ? 0 : squares / fit->df;
}

MarginalMeans marginal_means(const FactorialFit *fit, FactorSet set, Pool *pool)
{
    const FactorCrossing *crossing = &fit->data.crossing;
    const size_t people = fit->data.people;
    const size_t cells = crossing_cells(crossing, set);
    const size_t conditions = crossing_cells(crossing, set & crossing_within(crossing));
    const MarginalMeans table = {
        fit,
        set,
        cells,
        conditions,
        POOL_NEW(pool, double, cells),
        factorial_mean_variances(fit, set & crossing_between(crossing), pool),
        POOL_NEW(pool, double, conditions *people),
        POOL_NEW(pool, double, conditions),
        t_critical(0.05, fit->df)};
    const size_t all_cells = fit->groups * fit->conditions;
    for (size_t cell = 0; cell < all_cells; cell++)
        table.means[crossing_project(crossing, crossing_all(crossing), cell, set)] +=
            fit->means[cell];
    for (size_t cell = 0; cell < cells; cell++)
        table.means[cell] /= (double)all_cells / (double)cells;
    const double share = (double)conditions / (double)fit->conditions;
    for (size_t c = 0; c < fit->conditions; c++) {
        double *residuals =
            &table
                 .residuals[crossing_project(crossing, crossing_within(crossing), c, set) * people];
        for (size_t person = 0; person < people; person++)
            residuals[person] += share * fit->residuals[person * fit->conditions + c];
    }
    for (size_t c = 0; c < conditions; c++)
        table.variances[c] = residual_variance(fit, &table.residuals[c * people], NULL);
    return table;
}

static double variance_of_mean(const MarginalMeans *table, size_t cell)
{
    return table->variances[cell % table->conditions] *
           table->mean_variances[cell / table->conditions];
}

MarginalMean marginal_mean(const MarginalMeans *table, size_t cell)
{
    const double mean = table->fit->data.origin + table->means[cell];
    const double se = sqrt(variance_of_mean(table, cell));
    return (MarginalMean){mean, se, mean - table->t_critical * se, mean + table->t_critical * se};
}

static CellLine line_of(const MarginalMeans *table, size_t factor, size_t line)
{
    return crossing_line(&table->fit->data.crossing, table->set, factor, line);
}

static const double *residuals_of(const MarginalMeans *table, size_t cell)
{
    return &table->residuals[cell % table->conditions * table->fit->data.people];
}

TTest *marginal_pairs(const MarginalMeans *table, size_t factor, Pool *pool)
{
    const FactorialFit *fit = table->fit;
    const bool is_within = factor >= fit->data.crossing.between;
    const size_t levels = fit->data.crossing.levels[factor];
    const size_t count = marginal_lines(table, factor) * levels * (levels - 1) / 2;
    TTest *tests = POOL_NEW(pool, TTest, count);
    // Every group compares the same conditions, with the same pooled variances.
    const size_t in_group = count * table->conditions / table->cells;
    double *variances = NEW(double, count);
    for (size_t l = 0, i = 0; l < marginal_lines(table, factor); l++) {
        const CellLine line = line_of(table, factor, l);
        const size_t end = line.first + levels * line.stride;
        for (size_t a = line.first; a < end; a += line.stride) {
            for (size_t b = a + line.stride; b < end; b += line.stride, i++) {
                if (is_within)
                    variances[i] = i < in_group ? residual_variance(fit, residuals_of(table, a),
                                                                    residuals_of(table, b))
                                                : variances[i - in_group];
                const double variance =
                    is_within ? variances[i] * table->mean_variances[a / table->conditions]
                              : variance_of_mean(table, a) + variance_of_mean(table, b);
                tests[i] =
                    t_test_from(table->means[a] - table->means[b], sqrt(variance), NAN, fit->df);
            }
        }
    }
    free(variances);
    return tests;
}

// Each of these gives Wald's statistic, or NAN.
static double wald_between(const MarginalMeans *table, CellLine line)
{
    const size_t end = line.first + line.count * line.stride;
    double weights = 0;
    double sum = 0;
    for (size_t cell = line.first; cell < end; cell += line.stride) {
        const double weight = 1 / table->mean_variances[cell / table->conditions];
        weights += weight;
        sum += weight * (table->means[cell] - table->means[line.first]);
    }
    double squares = 0;
    for (size_t cell = line.first; cell < end; cell += line.stride) {
        const double deviation = table->means[cell] - table->means[line.first] - sum / weights;
        squares += deviation * deviation / table->mean_variances[cell / table->conditions];
    }
    return ratio(squares, table->variances[line.first % table->conditions]);
}

// The Cholesky factor of the covariances of each condition less the first; NULL if it is singular.
static const double *factorise_line(const MarginalMeans *table, CellLine line, Pool *pool)
{
    const FactorialFit *fit = table->fit;
    const size_t size = line.count - 1;
    const size_t people = fit->data.people;
    if ((double)size > fit->df)
        return NULL;
    gsl_matrix *differences = gsl_matrix_alloc(size, people);
    const double *first = residuals_of(table, line.first);
    bool varies = true;
    for (size_t i = 0; i < size; i++) {
        const double *other = residuals_of(table, line.first + (i + 1) * line.stride);
        varies &= residual_variance(fit, other, first) > 0;
        for (size_t person = 0; person < people; person++)
            differences->data[i * people + person] = other[person] - first[person];
    }
    double *covariances = POOL_NEW(pool, double, size *size);
    gsl_matrix_view square = gsl_matrix_view_array(covariances, size, size);
    gsl_blas_dsyrk(CblasLower, CblasNoTrans, 1 / fit->df, differences, 0, &square.matrix);
    gsl_matrix_free(differences);
    return varies && !isnan(sphericity_factorise(covariances, size)) ? covariances : NULL;
}

static double wald_within(const MarginalMeans *table, CellLine line, const double *factorised)
{
    if (factorised == NULL)
        return NAN;
    const size_t size = line.count - 1;
    gsl_vector *differences = gsl_vector_alloc(size);
    for (size_t i = 0; i < size; i++)
        differences->data[i] =
            table->means[line.first + (i + 1) * line.stride] - table->means[line.first];
    const gsl_matrix_const_view square = gsl_matrix_const_view_array(factorised, size, size);
    gsl_blas_dtrsv(CblasLower, CblasNoTrans, CblasNonUnit, &square.matrix, differences);
    const double length = gsl_blas_dnrm2(differences);
    gsl_vector_free(differences);
    return length * length / table->mean_variances[line.first / table->conditions];
}

SimpleEffect *marginal_simple_effects(const MarginalMeans *table, size_t factor, Pool *pool)
{
    const bool is_within = factor >= table->fit->data.crossing.between;
    const size_t lines = marginal_lines(table, factor);
    const size_t in_group = lines * table->conditions / table->cells;
    const double df = table->fit->df;
    SimpleEffect *effects = POOL_NEW(pool, SimpleEffect, lines);
    const double **factorised = POOL_NEW(pool, const double *, lines);
    for (size_t l = 0; l < lines; l++) {
        const CellLine line = line_of(table, factor, l);
        if (is_within)
            factorised[l] =
                l < in_group ? factorise_line(table, line, pool) : factorised[l - in_group];
        const double df1 = (double)line.count - 1;
        const double f =
            (is_within ? wald_within(table, line, factorised[l]) : wald_between(table, line)) / df1;
        const double exact_df = is_within ? df - df1 + 1 : df;
        effects[l] = (SimpleEffect){f, df1, df, f_upper(f, df1, df),
                                    f_upper(f * (exact_df / df), df1, exact_df)};
    }
    return effects;
}
