#include "math/stats/t_tests.h"

#include "base/maths.h"
#include "math/stats/decimal.h"
#include "math/stats/distributions.h"

TTest t_test_from(double difference, double se, double sd, double df)
{
    TTest test = {difference, sd, se, NAN, df > 0 ? df : NAN, NAN, NAN, NAN, NAN, NULL};
    if (isnan(se) || isnan(difference)) {
        test.why = "there are too few values";
    } else if (se == 0) {
        test.why = "the values do not vary";
    } else if (isinf(se)) {
        test.why = "the values are too large to square";
    } else {
        const double margin = t_critical(0.05, df) * se;
        test.t = difference / se;
        test.p = t_two_sided(test.t, df);
        test.ci_low = difference - margin;
        test.ci_high = difference + margin;
        test.d = difference / sd;
    }
    return test;
}

TTest t_test_paired(Sample differences)
{
    Moments moments = sample_moments(differences);
    if (moments.sd <= SAME_WITHIN * fabs(moments.mean))
        moments.sd = moments.se = 0;
    TTest test = t_test_from(moments.mean, moments.se, moments.sd, moments.n - 1);
    if (moments.sd == 0)
        test.why = moments.mean == 0 ? "every difference is zero" : "every difference is the same";
    return test;
}

TTest t_test_student(Moments x, Moments y)
{
    const double df = x.n + y.n - 2;
    const double sd = sqrt(ratio(x.squares + y.squares, df));
    return t_test_from(moments_difference(x, y), sd * sqrt(1 / x.n + 1 / y.n), sd, df);
}

TTest t_test_welch(Moments x, Moments y)
{
    const double variance = x.se * x.se + y.se * y.se;
    const double share = ratio(x.se * x.se, variance);
    const double df = 1 / (share * share / (x.n - 1) + (1 - share) * (1 - share) / (y.n - 1));
    return t_test_from(moments_difference(x, y), sqrt(variance),
                       sqrt((x.sd * x.sd + y.sd * y.sd) / 2), df);
}

static double t_upper_tail(double t, double df)
{
    const double half = t_two_sided(t, df) / 2;
    return t > 0 ? half : 1 - half;
}

Equivalence t_test_equivalence(TTest test, double bound)
{
    const double se = test.why == NULL ? test.se : NAN;
    const double t_lower = (test.difference + bound) / se;
    const double t_upper = (test.difference - bound) / se;
    const double p_lower = t_upper_tail(t_lower, test.df);
    const double p_upper = t_upper_tail(-t_upper, test.df);
    const double margin = t_critical(0.1, test.df) * se;
    return (Equivalence){t_lower,
                         p_lower,
                         t_upper,
                         p_upper,
                         fmax(p_lower, p_upper),
                         test.difference - margin,
                         test.difference + margin};
}
