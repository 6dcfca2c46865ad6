// Several separate groups: one-way analysis of variance, with post hoc tests.
#include "analysis/statistics/overview.h"
#include "analysis/statistics/phrases.h"
#include "math/stats/decimal.h"
#include "math/stats/normality.h"
#include "math/stats/rank_anovas.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    Anova anova, welch, levene;
    RankAnova ranks;
    Shapiro normality; // of the residuals
    TTest *post_hoc;
} AnovaResults;

static Shapiro test_residuals(const Measure *measure)
{
    LIST(double) residuals = {0};
    for (size_t level = 0; level < measure->level_count; level++) {
        const Moments moments = measure->moments[level];
        for (size_t i = 0; i < measure->samples[level].count; i++)
            LIST_PUSH(residuals,
                      decimal_subtract(measure->samples[level].values[i], moments.origin) -
                          moments.offset);
    }
    const Shapiro normality = shapiro_wilk((Sample){residuals.items, residuals.count});
    free(residuals.items);
    return normality;
}

static void analyse(Measure *measure, Pool *pool, Report *report)
{
    AnovaResults *result = measure->result;
    *result = (AnovaResults){anova_between(measure->moments, measure->level_count),
                             anova_welch(measure->moments, measure->level_count),
                             levene_on_medians(measure->samples, measure->level_count),
                             kruskal_wallis(measure->samples, measure->level_count),
                             test_residuals(measure),
                             POOL_NEW(pool, TTest, level_pairs(measure))};
    for (size_t a = 0, i = 0; a < measure->level_count; a++) {
        for (size_t b = a + 1; b < measure->level_count; b++)
            result->post_hoc[i++] =
                anova_contrast(result->anova, measure->moments[a], measure->moments[b]);
    }
    report_undefined(report, measure->name, "F", result->anova.why);
    if (result->anova.why == NULL)
        report_undefined(report, measure->name, "Welch's F", result->welch.why);
    report_undefined(report, measure->name, "Shapiro-Wilk", result->normality.why);
    caution_levene(measure, result->levene, "use Welch's F, and compare pairs with `independent`",
                   report);
    caution_check(report, measure->name, "the residuals are not normal", "Shapiro-Wilk",
                  result->normality.p, "consider Kruskal-Wallis");
}

static void present_one(const Measure *measure, Report *report)
{
    const AnovaResults *result = measure->result;
    const Anova anova = result->anova;
    const Anova levene = result->levene;
    Pool pool = {0};
    REPORT_VALUES(report, measure->name, "anova", {"ss_between", anova.ss_between},
                  {"ss_within", anova.ss_within}, {"df1", anova.df1}, {"df2", anova.df2},
                  {"F", anova.f}, {"p", anova.p}, {"eta2", anova.eta2});
    give_levene(measure, levene, report);
    REPORT_VALUES(report, measure->name, "shapiro", {"W", result->normality.w},
                  {"p", result->normality.p});
    const Anova welch = result->welch;
    const RankAnova ranks = result->ranks;
    REPORT_VALUES(report, measure->name, "welch", {"F", welch.f}, {"df1", welch.df1},
                  {"df2", welch.df2}, {"p", welch.p});
    REPORT_VALUES(report, measure->name, "kruskal_wallis", {"chi2", ranks.chi2}, {"df", ranks.df},
                  {"p", ranks.p}, {"epsilon2", ranks.effect});
    report_heading(report, "One-way ANOVA: %s", measure->heading);
    report_levels(measure, report);
    if (anova.why == NULL)
        report_say(report, "The groups %s significantly, %s, eta squared = %s.",
                   anova.p < SIGNIFICANT ? "differed" : "did not differ",
                   phrase_f_test(&pool, anova.f, anova.df1, anova.df2, anova.p),
                   style_share(anova.eta2).text);
    if (welch.why == NULL)
        report_say(report, "Without assuming equal variances: Welch's %s.",
                   phrase_f_test(&pool, welch.f, welch.df1, welch.df2, welch.p));
    if (!isnan(ranks.p))
        report_say(report, "By ranks: Kruskal-Wallis %s, epsilon squared = %s.",
                   phrase_chi2_test(&pool, ranks.chi2, ranks.df, ranks.p),
                   style_share(ranks.effect).text);
    if (levene.why == NULL)
        report_say(report, "Levene's test, on medians: %s.",
                   phrase_f_test(&pool, levene.f, levene.df1, levene.df2, levene.p));
    report_post_hoc(measure, result->post_hoc, report);
    pool_free(&pool);
}

static OverviewRow overview_row(const Measure *measure)
{
    const AnovaResults *result = measure->result;
    const Anova *anova = &result->anova;
    return (OverviewRow){measure, anova->eta2, .p = anova->p};
}

static void present(const Measure *measures, size_t count, Report *report)
{
    overview_and_sections(measures, count, overview_row, "Eta squared", present_one, report);
    report_say(report, "Post hoc tests are two-sided, use the error pooled over all groups, and "
                       "are corrected within each measure.");
}

const Analysis ANOVA_ANALYSIS = {DESIGN_GROUPS,        false,   PLOT_BOX,
                                 sizeof(AnovaResults), analyse, present};
