#include "math/stats/rank_anovas.h"

#include "base/maths.h"
#include "base/memory.h"
#include "math/stats/distributions.h"
#include "math/stats/midranks.h"

static RankAnova test_from(double chi2, double df, double largest)
{
    if (!(df >= 1) || isnan(chi2))
        return (RankAnova){NAN, NAN, NAN, NAN};
    return (RankAnova){chi2, df, chi_squared_upper(chi2, df), chi2 / largest};
}

RankAnova kruskal_wallis(const Sample *groups, size_t count)
{
    size_t total = 0;
    for (size_t g = 0; g < count; g++)
        total += groups[g].count;
    Pool pool = {0};
    double *values = POOL_NEW(&pool, double, total);
    double *ranks = POOL_NEW(&pool, double, total);
    for (size_t g = 0, at = 0; g < count; g++) {
        for (size_t i = 0; i < groups[g].count; i++)
            values[at++] = groups[g].values[i];
    }
    const double n = (double)total;
    const double ties = midranks((Sample){values, total}, ranks);
    double squares = 0;
    double df = -1;
    for (size_t g = 0, at = 0; g < count; g++) {
        double excess = 0;
        for (size_t i = 0; i < groups[g].count; i++)
            excess += ranks[at++] - (n + 1) / 2;
        squares += groups[g].count > 0 ? excess * excess / (double)groups[g].count : 0;
        df += groups[g].count > 0;
    }
    pool_free(&pool);
    return test_from(ratio(12 * squares * (n - 1), n * n * n - n - ties), df, n - 1);
}

RankAnova friedman(const Sample *conditions, size_t count)
{
    const double k = (double)count;
    const double n = (double)conditions[0].count;
    Pool pool = {0};
    double *values = POOL_NEW(&pool, double, count);
    double *ranks = POOL_NEW(&pool, double, count);
    double *excess = POOL_NEW(&pool, double, count);
    double ties = 0;
    for (size_t person = 0; person < conditions[0].count; person++) {
        for (size_t c = 0; c < count; c++)
            values[c] = conditions[c].values[person];
        ties += midranks((Sample){values, count}, ranks);
        for (size_t c = 0; c < count; c++)
            excess[c] += ranks[c] - (k + 1) / 2;
    }
    double squares = 0;
    for (size_t c = 0; c < count; c++)
        squares += excess[c] * excess[c];
    pool_free(&pool);
    return test_from(ratio(12 * squares * (k - 1), n * (k * k * k - k) - ties), k - 1, n * (k - 1));
}
