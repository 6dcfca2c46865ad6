#include "analysis/statistics/phrases.h"

#include "math/stats/corrections.h"

#include <math.h>
#include <string.h>

static void phrase_level(Text *sentence, const Measure *measure, size_t level, int decimals)
{
    text_print(sentence, "%s (" ITALIC("M") " = %s, " ITALIC("SD") " = %s)", measure->titles[level],
               style_fixed(measure->moments[level].mean, decimals).text,
               style_fixed(measure->moments[level].sd, decimals).text);
}

void phrase_comparison(Text *sentence, const Measure *measure, double p, double statistic,
                       int decimals)
{
    const bool has_label = strcmp(measure->quantity, measure->name) != 0;
    const char *article = has_label ? "" : "The measure ";
    text_print(sentence, "%s%s in ", measure->is_wide ? "The " : article, measure->quantity);
    phrase_level(sentence, measure, 0, decimals);
    if (p < SIGNIFICANT)
        text_print(sentence, " was significantly %s than in ", statistic > 0 ? "higher" : "lower");
    else
        text_print(sentence, " did not differ significantly from that in ");
    phrase_level(sentence, measure, 1, decimals);
}

void phrase_t_test(Text *sentence, TTest test, int decimals)
{
    text_print(sentence,
               ", " ITALIC("t") "(%s) = %s, " ITALIC("p") " %s, " ITALIC(
                   "d") " = %s, 95%% CI of the difference [%s, %s].",
               style_count(test.df).text, style_fixed(test.t, 2).text, style_p_is(test.p).text,
               style_fixed(test.d, 2).text, style_fixed(test.ci_low, decimals).text,
               style_fixed(test.ci_high, decimals).text);
}

const char *phrase_f_test(Pool *pool, double f, double df1, double df2, double p)
{
    return pool_print(pool, ITALIC("F") "(%s, %s) = %s, " ITALIC("p") " %s", style_count(df1).text,
                      style_count(df2).text, style_fixed(f, 2).text, style_p_is(p).text);
}

const char *phrase_chi2_test(Pool *pool, double chi2, double df, double p)
{
    return pool_print(pool, "chi-squared(%s) = %s, " ITALIC("p") " %s", style_count(df).text,
                      style_fixed(chi2, 2).text, style_p_is(p).text);
}

int level_decimals(const Measure *measure)
{
    double spread = 0;
    double size = 0;
    for (size_t level = 0; level < measure->level_count; level++) {
        spread = fmax(spread, measure->moments[level].sd);
        size = fmax(size, fabs(measure->moments[level].mean));
    }
    return style_decimals(spread, size);
}

void report_levels(const Measure *measure, Report *report)
{
    OutputTable output_table = OUTPUT_TABLE_WITH_HEADER("Level", "n", "M", "SD");
    for (size_t level = 0; level < measure->level_count; level++) {
        output_table_add_words(&output_table, measure->titles[level]);
        style_add_count(&output_table, measure->moments[level].n);
        style_add_fixed(&output_table, measure->moments[level].mean, level_decimals(measure));
        style_add_fixed(&output_table, measure->moments[level].sd, level_decimals(measure));
    }
    report_table(report, &output_table);
}

void caution_check(Report *report, const char *subject, const char *finding, const char *check,
                   double p, const char *advice)
{
    if (p < SIGNIFICANT)
        report_failed_check(report, (Caution){subject, finding, check, style_p_is(p).text, advice});
}

void caution_levene(const Measure *measure, Anova levene, const char *advice, Report *report)
{
    report_undefined(report, measure->name, "Levene's test", levene.why);
    caution_check(report, measure->name, "the variances are not equal", "Levene", levene.p, advice);
}

void give_levene(const Measure *measure, Anova levene, Report *report)
{
    REPORT_VALUES(report, measure->name, "levene", {"F", levene.f}, {"df1", levene.df1},
                  {"df2", levene.df2}, {"p", levene.p});
}

void report_post_hoc(const Measure *measure, const TTest *tests, Report *report)
{
    const size_t count = level_pairs(measure);
    Pool pool = {0};
    double *p = POOL_NEW(&pool, double, count);
    double *bonferroni = POOL_NEW(&pool, double, count);
    double *holm = POOL_NEW(&pool, double, count);
    for (size_t i = 0; i < count; i++)
        p[i] = tests[i].p;
    correct_bonferroni(p, count, bonferroni);
    correct_holm(p, count, holm);
    OutputTable output_table = OUTPUT_TABLE_WITH_HEADER("Post hoc", "Diff", "SE", "t", "df", "p",
                                                        "p Bonferroni", "p Holm", "d");
    for (size_t a = 0, i = 0; a < measure->level_count; a++) {
        for (size_t b = a + 1; b < measure->level_count; b++, i++) {
            const char *name =
                pool_print(&pool, "%s vs %s", measure->levels[a], measure->levels[b]);
            const TTest test = tests[i];
            REPORT_VALUES(report, measure->name, pool_print(&pool, "posthoc %s", name),
                          {"mean_diff", test.difference}, {"t", test.t}, {"df", test.df},
                          {"p", test.p}, {"p_bonferroni", bonferroni[i]}, {"p_holm", holm[i]},
                          {"d", test.d});
            report_undefined(report, measure->name, name, test.why);
            output_table_add_words(&output_table, name);
            style_add_fixed(&output_table, test.difference, level_decimals(measure));
            style_add_fixed(&output_table, test.se, level_decimals(measure));
            style_add_fixed(&output_table, test.t, 2);
            style_add_count(&output_table, test.df);
            style_add_p(&output_table, test.p);
            style_add_p(&output_table, bonferroni[i]);
            style_add_p(&output_table, holm[i]);
            style_add_fixed(&output_table, test.d, 2);
        }
    }
    report_table(report, &output_table);
    pool_free(&pool);
}
