// Several matched conditions: repeated-measures analysis of variance, with post hoc tests.
#include "math/stats/repeated.h"
#include "analysis/statistics/overview.h"
#include "analysis/statistics/phrases.h"
#include "math/stats/rank_anovas.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    RepeatedAnova anova;
    RankAnova ranks;
    TTest *post_hoc;
} RepeatedResults;

static void analyse(Measure *measure, Pool *pool, Report *report)
{
    RepeatedResults *result = measure->result;
    *result = (RepeatedResults){anova_repeated(measure->samples, measure->level_count),
                                friedman(measure->samples, measure->level_count),
                                POOL_NEW(pool, TTest, level_pairs(measure))};
    for (size_t a = 0, i = 0; a < measure->level_count; a++) {
        for (size_t b = a + 1; b < measure->level_count; b++) {
            double *differences = sample_differences(measure->samples[a], measure->samples[b]);
            result->post_hoc[i++] = t_test_paired((Sample){differences, measure->samples[a].count});
            free(differences);
        }
    }
    const RepeatedAnova *anova = &result->anova;
    report_undefined(report, measure->name, "F", anova->why);
    if (anova->why != NULL)
        return;
    report_undefined(report, measure->name, "Mauchly's test", anova->why_no_mauchly);
    report_undefined(report, measure->name, "Wilks' lambda", anova->wilks.why);
    caution_check(report, measure->name, "sphericity does not hold", "Mauchly", anova->mauchly_p,
                  "use a corrected test, or Wilks' lambda");
}

static void add_test(OutputTable *output_table, const char *name, double factor,
                     const RepeatedAnova *anova, double p)
{
    output_table_add_words(output_table, name);
    style_add_fixed(output_table, factor, 3);
    style_add_fixed(output_table, anova->f, 2);
    style_add_count(output_table, anova->df1 * factor);
    style_add_count(output_table, anova->df2 * factor);
    style_add_p(output_table, p);
    style_add_fixed(output_table, anova->eta_p2, 2);
}

static void say_results(const RepeatedAnova *anova, Report *report)
{
    Pool pool = {0};
    const bool is_corrected = anova->mauchly_p < SIGNIFICANT;
    const double factor = is_corrected ? anova->eps_gg : 1;
    const double p = is_corrected ? anova->p_gg : anova->p;
    if (anova->why == NULL)
        report_say(report, "The conditions %s significantly, %s%s, partial eta squared = %s.",
                   p < SIGNIFICANT ? "differed" : "did not differ",
                   phrase_f_test(&pool, anova->f, anova->df1 * factor, anova->df2 * factor, p),
                   is_corrected ? " (Greenhouse-Geisser)" : "", style_share(anova->eta_p2).text);
    if (anova->why_no_mauchly == NULL)
        report_say(report, "Sphericity: Mauchly's " ITALIC("W") " = %s, " ITALIC("p") " %s.",
                   style_share(anova->mauchly_w).text, style_p_is(anova->mauchly_p).text);
    if (anova->wilks.why == NULL)
        report_say(report, "Multivariate: Wilks' lambda = %s, %s, partial eta squared = %s.",
                   style_share(anova->wilks.lambda).text,
                   phrase_f_test(&pool, anova->wilks.f, anova->wilks.df1, anova->wilks.df2,
                                 anova->wilks.p),
                   style_share(anova->wilks.eta_p2).text);
    pool_free(&pool);
}

static void present_one(const Measure *measure, Report *report)
{
    const RepeatedResults *result = measure->result;
    const RepeatedAnova *anova = &result->anova;
    REPORT_VALUES(report, measure->name, "rm_anova", {"n", measure->moments[0].n},
                  {"ss_effect", anova->ss_effect}, {"ss_error", anova->ss_error}, {"F", anova->f},
                  {"df1", anova->df1}, {"df2", anova->df2}, {"p", anova->p},
                  {"eta_p2", anova->eta_p2}, {"eps_gg", anova->eps_gg}, {"p_gg", anova->p_gg},
                  {"eps_hf", anova->eps_hf}, {"p_hf", anova->p_hf}, {"mauchly_W", anova->mauchly_w},
                  {"mauchly_p", anova->mauchly_p});
    REPORT_VALUES(report, measure->name, "wilks", {"lambda", anova->wilks.lambda},
                  {"F", anova->wilks.f}, {"df1", anova->wilks.df1}, {"df2", anova->wilks.df2},
                  {"p", anova->wilks.p}, {"eta_p2", anova->wilks.eta_p2});
    const RankAnova ranks = result->ranks;
    REPORT_VALUES(report, measure->name, "friedman", {"chi2", ranks.chi2}, {"df", ranks.df},
                  {"p", ranks.p}, {"kendall_W", ranks.effect});
    report_heading(report, "Repeated-measures ANOVA: %s", measure->heading);
    report_levels(measure, report);
    OutputTable output_table = OUTPUT_TABLE_WITH_HEADER("Correction", "Epsilon", "F", "df1", "df2",
                                                        "p", "Partial eta squared");
    add_test(&output_table, "None", 1, anova, anova->p);
    add_test(&output_table, "Greenhouse-Geisser", anova->eps_gg, anova, anova->p_gg);
    add_test(&output_table, "Huynh-Feldt", anova->eps_hf, anova, anova->p_hf);
    report_table(report, &output_table);
    say_results(anova, report);
    if (!isnan(ranks.p))
        report_say(report, "By ranks: Friedman's %s, Kendall's " ITALIC("W") " = %s.",
                   phrase_chi2_test(&report->pool, ranks.chi2, ranks.df, ranks.p),
                   style_share(ranks.effect).text);
    report_post_hoc(measure, result->post_hoc, report);
}

static OverviewRow overview_row(const Measure *measure)
{
    const RepeatedResults *result = measure->result;
    const RepeatedAnova *anova = &result->anova;
    return (OverviewRow){measure, anova->eta_p2,
                         .p = anova->mauchly_p < SIGNIFICANT ? anova->p_gg : anova->p};
}

static void present(const Measure *measures, size_t count, Report *report)
{
    overview_and_sections(measures, count, overview_row, "Partial eta squared", present_one,
                          report);
    report_say(report, "Only people with a value in every condition count. Post hoc tests are "
                       "two-sided paired t tests, corrected within each measure.");
}

const Analysis REPEATED_ANALYSIS = {DESIGN_MATCHED,          false,   PLOT_BOX,
                                    sizeof(RepeatedResults), analyse, present};
