// Parts of reports that several analyses share.
#ifndef THRONG_ANALYSIS_STATISTICS_PHRASES_H
#define THRONG_ANALYSIS_STATISTICS_PHRASES_H

#include "analysis/statistics/analysis.h"
#include "analysis/statistics/apa_style.h"
#include "math/stats/anova.h"

// "The measure m in a (M = , SD = ) was significantly higher than in b (...)", as `statistic`'s
// sign says.
void phrase_comparison(Text *sentence, const Measure *measure, double p, double statistic,
                       int decimals);

// ", t(df) = , p = , d = , 95% CI [ , ]."
void phrase_t_test(Text *sentence, TTest test, int decimals);

// "F(df1, df2) = , p = "
const char *phrase_f_test(Pool *pool, double f, double df1, double df2, double p);
const char *phrase_chi2_test(Pool *pool, double chi2, double df, double p);

// Decimals that suit the spread within the measure's levels.
int level_decimals(const Measure *measure);

// A table of each level's n, mean and SD.
void report_levels(const Measure *measure, Report *report);

// Cautions with report_failed_check, if p is significant.
void caution_check(Report *report, const char *subject, const char *finding, const char *check,
                   double p, const char *advice);

// Cautions if Levene's test is undefined or fails. `advice` ends that caution.
void caution_levene(const Measure *measure, Anova levene, const char *advice, Report *report);
void give_levene(const Measure *measure, Anova levene, Report *report);

// One test for each pair of levels: first and second, first and third, and so on.
static inline size_t level_pairs(const Measure *measure)
{
    return measure->level_count * (measure->level_count - 1) / 2;
}

// Gives those tests with Bonferroni's and Holm's corrections, as values and as a table.
void report_post_hoc(const Measure *measure, const TTest *tests, Report *report);

#endif
