#include "math/stats/anova.h"

#include "base/maths.h"
#include "base/memory.h"
#include "math/stats/decimal.h"
#include "math/stats/distributions.h"

#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>

Anova anova_between(const Moments *groups, size_t count)
{
    Anova anova = {.df1 = -1};
    const Moments *base = NULL; // means are taken about its mean
    double n = 0;
    double sum = 0;
    for (const Moments *group = groups; group < groups + count; group++) {
        if (group->n == 0)
            continue;
        base = base != NULL ? base : group;
        n += group->n;
        sum += group->n * moments_difference(*group, *base);
        anova.ss_within += group->squares;
        anova.df1++;
        anova.df2 += group->n - 1;
    }
    if (base == NULL || anova.df1 < 1 || anova.df2 < 1)
        return (Anova){NAN, NAN, NAN, NAN, NAN, NAN, NAN, "there are too few values"};
    for (const Moments *group = groups; group < groups + count; group++) {
        const double deviation = group->n > 0 ? moments_difference(*group, *base) - sum / n : 0;
        anova.ss_between += group->n * deviation * deviation;
    }
    anova.f = ratio(anova.ss_between / anova.df1, anova.ss_within / anova.df2);
    anova.p = f_upper(anova.f, anova.df1, anova.df2);
    anova.eta2 = ratio(anova.ss_between, anova.ss_between + anova.ss_within);
    if (isnan(anova.p))
        anova.why = anova.ss_within == 0 ? "the values do not vary within any group"
                                         : "the values are too large to square";
    return anova;
}

Anova anova_welch(const Moments *groups, size_t count)
{
    Anova anova = {NAN, NAN, NAN, NAN, NAN, NAN, NAN, NULL};
    const Moments *base = NULL;
    double k = 0;
    double weights = 0;
    double sum = 0;
    for (const Moments *group = groups; group < groups + count; group++) {
        if (group->n == 0)
            continue;
        if (!(group->se > 0))
            anova.why = "a group has a single value, or does not vary";
        base = base != NULL ? base : group;
        k++;
        weights += 1 / (group->se * group->se);
        sum += moments_difference(*group, *base) / (group->se * group->se);
    }
    if (base == NULL || k < 2)
        anova.why = "there are too few values";
    if (anova.why != NULL)
        return anova;
    double between = 0;
    double unevenness = 0;
    for (const Moments *group = groups; group < groups + count; group++) {
        if (group->n == 0)
            continue;
        const double weight = 1 / (group->se * group->se);
        const double deviation = moments_difference(*group, *base) - sum / weights;
        between += weight * deviation * deviation;
        unevenness += (1 - weight / weights) * (1 - weight / weights) / (group->n - 1);
    }
    anova.df1 = k - 1;
    anova.df2 = (k * k - 1) / (3 * unevenness);
    anova.f = between / anova.df1 / (1 + 2 * (k - 2) / (k * k - 1) * unevenness);
    anova.p = f_upper(anova.f, anova.df1, anova.df2);
    return anova;
}

TTest anova_contrast(Anova anova, Moments a, Moments b)
{
    const double sd = sqrt(anova.ss_within / anova.df2);
    return t_test_from(moments_difference(a, b), sd * sqrt(1 / a.n + 1 / b.n), sd, anova.df2);
}

Anova levene_on_medians(const Sample *groups, size_t count)
{
    Moments *spreads = NEW(Moments, count);
    for (size_t g = 0; g < count; g++) {
        const Sample group = groups[g];
        double *distances = sample_sorted(group, group.count > 0 ? group.values[0] : 0);
        const double median = gsl_stats_median_from_sorted_data(distances, 1, group.count);
        for (size_t i = 0; i < group.count; i++)
            distances[i] = fabs(distances[i] - median);
        spreads[g] = sample_moments((Sample){distances, group.count});
        // Two values are always equally far from their median, but for rounding.
        if (spreads[g].sd <= SAME_WITHIN * spreads[g].mean)
            spreads[g].squares = 0;
        free(distances);
    }
    Anova anova = anova_between(spreads, count);
    if (anova.ss_within == 0)
        anova.why = "in each group, all values are equally far from the median";
    free(spreads);
    return anova;
}
