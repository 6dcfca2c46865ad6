#include "math/stats/correlation.h"

#include "base/memory.h"
#include "math/stats/decimal.h"
#include "math/stats/distributions.h"
#include "math/stats/midranks.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <stdbool.h>

static double standardised(double value, Moments moments)
{
    return (decimal_subtract(value, moments.origin) - moments.offset) / sqrt(moments.squares);
}

Correlation correlation_pearson(Sample x, Sample y)
{
    Correlation result = {NAN, NAN, NAN, NAN, NAN, NAN, NULL};
    const Moments of_x = sample_moments(x);
    const Moments of_y = sample_moments(y);
    if (x.count < 3)
        result.why = "it needs three rows with both values";
    else if (of_x.squares == 0 || of_y.squares == 0)
        result.why = "one of the columns does not vary";
    else if (!isfinite(of_x.squares + of_y.squares))
        result.why = "the values are too large to square";
    if (result.why != NULL)
        return result;
    double r = 0;
    for (size_t i = 0; i < x.count; i++)
        r += standardised(x.values[i], of_x) * standardised(y.values[i], of_y);
    const bool is_perfect = fabs(r) > 1 - 1e-14;
    result.r = is_perfect ? copysign(1, r) : r;
    result.df = of_x.n - 2;
    result.t = is_perfect ? NAN : r * sqrt(result.df / (1 - r * r));
    result.p = is_perfect ? 0 : t_two_sided(result.t, result.df);
    if (x.count > 3) {
        const double margin = gsl_cdf_ugaussian_Qinv(0.025) / sqrt(of_x.n - 3);
        result.ci_low = tanh(atanh(result.r) - margin);
        result.ci_high = tanh(atanh(result.r) + margin);
    }
    return result;
}

Correlation correlation_spearman(Sample x, Sample y)
{
    Pool pool = {0};
    double *x_ranks = POOL_NEW(&pool, double, x.count);
    double *y_ranks = POOL_NEW(&pool, double, y.count);
    midranks(x, x_ranks);
    midranks(y, y_ranks);
    Correlation result =
        correlation_pearson((Sample){x_ranks, x.count}, (Sample){y_ranks, y.count});
    result.ci_low = result.ci_high = NAN;
    pool_free(&pool);
    return result;
}
