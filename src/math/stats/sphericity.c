#include "math/stats/sphericity.h"

#include "math/stats/distributions.h"

#include <gsl/gsl_linalg.h>
#include <math.h>

// A contrast whose variance the others explain to within this share adds nothing to them.
static const double DEPENDENT_WITHIN = 1e-12;

static double trace_of(const double *products, size_t size)
{
    double trace = 0;
    for (size_t i = 0; i < size; i++)
        trace += products[i * size + i];
    return trace;
}

Epsilons sphericity_epsilons(const double *products, size_t size, double p, double df)
{
    const double trace = trace_of(products, size);
    double squares = 0;
    for (size_t i = 0; i < size; i++) {
        for (size_t j = 0; j < size; j++)
            squares += gsl_pow_2(products[j < i ? i * size + j : j * size + i] / trace);
    }
    const double gg = fmin(1 / (p * squares), 1);
    const double room = df - p * gg;
    return (Epsilons){gg, room > 1e-9 ? fmin(((df + 1) * p * gg - 2) / (p * room), 1) : 1};
}

double sphericity_factorise(double *products, size_t size)
{
    const double trace = trace_of(products, size);
    gsl_matrix_view matrix = gsl_matrix_view_array(products, size, size);
    if (gsl_linalg_cholesky_decomp1(&matrix.matrix) != GSL_SUCCESS)
        return NAN;
    double log_w = 0;
    for (size_t i = 0; i < size; i++) {
        const double share = gsl_pow_2(products[i * size + i]) * (double)size / trace;
        log_w += share > DEPENDENT_WITHIN ? log(share) : NAN;
    }
    return log_w;
}

// Box's chi-squared approximation, to its second term.
double mauchly_p(double log_w, double p, double df)
{
    const double rho = 1 - (2 * p * p + p + 2) / (6 * p * df);
    const double second = (p + 2) * (p - 1) * (p - 2) * (2 * p * p * p + 6 * p * p + 3 * p + 2) /
                          (288 * gsl_pow_2(df * p * rho));
    const double statistic = fmax(-df * rho * log_w, 0);
    const double freedom = p * (p + 1) / 2 - 1;
    const double first = chi_squared_upper(statistic, freedom);
    return fmin(first + second * (chi_squared_upper(statistic, freedom + 4) - first), 1);
}
