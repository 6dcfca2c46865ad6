#include "math/stats/repeated.h"

#include "base/maths.h"
#include "math/stats/decimal.h"
#include "math/stats/distributions.h"
#include "math/stats/sphericity.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_math.h>
#include <gsl/gsl_statistics_double.h>
#include <stdbool.h>

// A row a person, of orthonormal Helmert contrasts, less their `means`.
static gsl_matrix *centred_contrasts(const Sample *conditions, size_t count, gsl_vector *means)
{
    const size_t people = conditions[0].count;
    gsl_matrix *contrasts = gsl_matrix_alloc(people, count - 1);
    for (size_t person = 0; person < people; person++) {
        double earlier = 0;
        for (size_t c = 1; c < count; c++) {
            const double value =
                decimal_subtract(conditions[c].values[person], conditions[0].values[person]);
            gsl_matrix_set(contrasts, person, c - 1,
                           ((double)c * value - earlier) / sqrt((double)(c * (c + 1))));
            earlier += value;
        }
    }
    for (size_t c = 0; c + 1 < count; c++) {
        gsl_vector_view column = gsl_matrix_column(contrasts, c);
        gsl_vector_set(means, c, gsl_stats_mean(column.vector.data, column.vector.stride, people));
        gsl_vector_add_constant(&column.vector, -gsl_vector_get(means, c));
    }
    return contrasts;
}

static void correct_for_sphericity(RepeatedAnova *result, const gsl_matrix *products, double n)
{
    const Epsilons epsilons =
        sphericity_epsilons(products->data, products->size1, result->df1, n - 1);
    result->eps_gg = epsilons.gg;
    result->eps_hf = epsilons.hf;
    result->p_gg = f_upper(result->f, result->df1 * result->eps_gg, result->df2 * result->eps_gg);
    result->p_hf = f_upper(result->f, result->df1 * result->eps_hf, result->df2 * result->eps_hf);
}

// Overwrites `products` and `means`.
static void test_multivariate(RepeatedAnova *result, gsl_matrix *products, gsl_vector *means,
                              double n)
{
    const double p = result->df1;
    const double log_w = n > p ? sphericity_factorise(products->data, products->size1) : NAN;
    if (isnan(log_w)) {
        result->why_no_mauchly = result->wilks.why =
            n > p ? "some conditions follow exactly from the others"
                  : "it needs at least as many people as conditions";
        return;
    }
    result->mauchly_w = p > 1 ? exp(log_w) : 1;
    result->mauchly_p = p > 1 ? mauchly_p(log_w, p, n - 1) : NAN;
    result->why_no_mauchly = p > 1 ? NULL : "two conditions are always spherical";
    gsl_blas_dtrsv(CblasLower, CblasNoTrans, CblasNonUnit, products, means);
    const double root = n * gsl_pow_2(gsl_blas_dnrm2(means)); // Hotelling's T^2 over n - 1
    result->wilks.lambda = 1 / (1 + root);
    result->wilks.eta_p2 = root / (1 + root);
    result->wilks.df1 = p;
    result->wilks.df2 = n - p;
    result->wilks.f = root * (n - p) / p;
    result->wilks.p = f_upper(result->wilks.f, p, n - p);
}

static RepeatedAnova undefined_because(const char *why)
{
    return (RepeatedAnova){NAN, NAN, NAN, NAN, NAN, NAN, NAN, why,
                           NAN, NAN, NAN, NAN, NAN, NAN, why, {NAN, NAN, NAN, NAN, NAN, NAN, why}};
}

RepeatedAnova anova_repeated(const Sample *conditions, size_t count)
{
    const double n = (double)conditions[0].count;
    if (n < 2)
        return undefined_because("there are too few people");
    gsl_vector *means = gsl_vector_alloc(count - 1);
    gsl_matrix *contrasts = centred_contrasts(conditions, count, means);
    gsl_matrix *products = gsl_matrix_alloc(count - 1, count - 1);
    gsl_blas_dgemm(CblasTrans, CblasNoTrans, 1, contrasts, contrasts, 0, products);
    const double ss_effect = n * gsl_pow_2(gsl_blas_dnrm2(means));
    double ss_error = 0;
    for (size_t c = 0; c + 1 < count; c++)
        ss_error += gsl_matrix_get(products, c, c);
    const bool varies = ss_error > SAME_WITHIN * SAME_WITHIN * ss_effect;

    RepeatedAnova result = undefined_because(
        varies ? NULL : "everyone differs between conditions by the same amounts");
    result.ss_effect = ss_effect;
    result.ss_error = varies ? ss_error : 0;
    result.df1 = (double)count - 1;
    result.df2 = result.df1 * (n - 1);
    if (varies) {
        result.f = ss_effect / ss_error * (n - 1);
        result.p = f_upper(result.f, result.df1, result.df2);
        result.eta_p2 = ss_effect / (ss_effect + ss_error);
        correct_for_sphericity(&result, products, n);
        test_multivariate(&result, products, means, n);
    }
    gsl_vector_free(means);
    gsl_matrix_free(contrasts);
    gsl_matrix_free(products);
    return result;
}
