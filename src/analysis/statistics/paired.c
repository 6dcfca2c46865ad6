// Two matched conditions: the t test, Wilcoxon's, and the normality of the differences.
#include "analysis/statistics/equivalence.h"
#include "analysis/statistics/overview.h"
#include "analysis/statistics/phrases.h"
#include "math/stats/corrections.h"
#include "math/stats/normality.h"
#include "math/stats/rank_tests.h"
#include "math/stats/t_tests.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    TTest t;
    Wilcoxon ranks;
    Shapiro normality;
} PairedResults;

// Holm's correction over the measures, for each way of choosing their tests.
typedef enum { FAMILY_T, FAMILY_RANKS, FAMILY_REPORTED, FAMILY_COUNT } TestFamily;

static void analyse(Measure *measure, Pool *pool, Report *report)
{
    (void)pool;
    PairedResults *paired = measure->result;
    double *values = sample_differences(measure->samples[0], measure->samples[1]);
    const Sample differences = {values, measure->samples[0].count};
    *paired = (PairedResults){t_test_paired(differences), wilcoxon_signed_rank(differences),
                              shapiro_wilk(differences)};
    free(values);
    if (paired->t.sd == 0) // what is left of their spread is rounding
        paired->normality = (Shapiro){NAN, NAN, paired->t.why};
    if (paired->t.why != NULL && paired->ranks.why != NULL) {
        report_undefined(report, measure->name, "each test", paired->ranks.why);
        return;
    }
    report_undefined(report, measure->name, "the t test", paired->t.why);
    report_undefined(report, measure->name, "Shapiro-Wilk", paired->normality.why);
    if (isnan(paired->ranks.p_exact))
        report_undefined(report, measure->name, "the exact p",
                         "it takes at most 500 differences that are not zero");
    if (!measure->by_ranks)
        caution_check(report, measure->name, "the differences are not normal", "Shapiro-Wilk",
                      paired->normality.p, "consider the Wilcoxon test, with --ranks");
}

static double p_in(TestFamily family, const Measure *measure)
{
    const PairedResults *paired = measure->result;
    return family == FAMILY_RANKS || (family == FAMILY_REPORTED && measure->by_ranks)
               ? paired->ranks.p
               : paired->t.p;
}

static void give_values(const Measure *measure, const double *holm, bool has_ranks, Report *report)
{
    const PairedResults *paired = measure->result;
    const TTest t = paired->t;
    const Wilcoxon ranks = paired->ranks;
    const Moments *moments = measure->moments;
    REPORT_VALUES(report, measure->name, "paired_t", {"n", moments[0].n},
                  {"mean_x", moments[0].mean}, {"mean_y", moments[1].mean}, {"sd_x", moments[0].sd},
                  {"sd_y", moments[1].sd}, {"mean_diff", t.difference}, {"sd_diff", t.sd},
                  {"se", t.se}, {"t", t.t}, {"df", t.df}, {"p", t.p}, {"ci_low", t.ci_low},
                  {"ci_high", t.ci_high}, {"d", t.d}, {"p_holm", holm[FAMILY_T]});
    REPORT_VALUES(report, measure->name, "wilcoxon", {"n_nonzero", ranks.n_nonzero}, {"V", ranks.v},
                  {"z", ranks.z}, {"p", ranks.p}, {"z_tie", ranks.z_tie},
                  {"p_exact", ranks.p_exact}, {"r", ranks.r},
                  {"rank_biserial", ranks.rank_biserial}, {"p_holm", holm[FAMILY_RANKS]});
    REPORT_VALUES(report, measure->name, "shapiro", {"n", moments[0].n}, {"W", paired->normality.w},
                  {"p", paired->normality.p});
    if (has_ranks)
        REPORT_VALUES(report, measure->name, "reported", {"p", p_in(FAMILY_REPORTED, measure)},
                      {"p_holm", holm[FAMILY_REPORTED]});
}

static int decimals_of(const Measure *measure)
{
    const PairedResults *paired = measure->result;
    return style_decimals(paired->t.sd, paired->t.difference != 0 ? paired->t.difference
                                                                  : measure->moments[0].mean);
}

static void add_row(OutputTable *output_table, const Measure *measure, double holm)
{
    const PairedResults *paired = measure->result;
    const Moments *moments = measure->moments;
    const double in_units[] = {moments[0].mean, moments[1].mean,      moments[0].sd,
                               moments[1].sd,   paired->t.difference, paired->t.sd,
                               paired->t.se,    paired->t.ci_low,     paired->t.ci_high};
    output_table_add_words(output_table, measure->name);
    style_add_count(output_table, moments[0].n);
    for (size_t i = 0; i < COUNT_OF(in_units); i++)
        style_add_fixed(output_table, in_units[i], decimals_of(measure));
    output_table_add_words(output_table, measure->by_ranks ? "z" : "t");
    style_add_fixed(output_table, measure->by_ranks ? paired->ranks.z : paired->t.t, 2);
    style_add_p(output_table, p_in(FAMILY_REPORTED, measure));
    style_add_p(output_table, holm);
    style_add_fixed(output_table, measure->by_ranks ? paired->ranks.r : paired->t.d, 2);
}

static OverviewRow overview_row(const Measure *measure, double holm, bool has_ranks)
{
    const PairedResults *paired = measure->result;
    const char *name = measure->by_ranks ? "z" : "t";
    return (OverviewRow){measure,
                         measure->by_ranks ? paired->ranks.r : paired->t.d,
                         p_in(FAMILY_REPORTED, measure),
                         holm,
                         paired->t,
                         decimals_of(measure),
                         has_ranks ? name : NULL};
}

static void say_result(const Measure *measure, Report *report)
{
    const PairedResults *paired = measure->result;
    const TTest t = paired->t;
    const Wilcoxon ranks = paired->ranks;
    const int decimals = decimals_of(measure);
    const double p = p_in(FAMILY_REPORTED, measure);
    if (isnan(p))
        return;
    Text sentence = {0};
    phrase_comparison(&sentence, measure, p, measure->by_ranks ? ranks.z : t.t, decimals);
    if (measure->by_ranks)
        text_print(&sentence,
                   ", Wilcoxon " ITALIC("z") " = %s, " ITALIC("p") " %s, " ITALIC("r") " = %s.",
                   style_fixed(ranks.z, 2).text, style_p_is(p).text, style_share(ranks.r).text);
    else
        phrase_t_test(&sentence, t, decimals);
    report_say(report, "%s", sentence.bytes);
    text_free(&sentence);
    if (!measure->by_ranks)
        report_say(report,
                   "Wilcoxon signed-rank test: " ITALIC("V") " = %s, " ITALIC("z") " = %s, " ITALIC(
                       "p") " %s, exact " ITALIC("p") " %s, " ITALIC("r") " = %s.",
                   style_count(ranks.v).text, style_fixed(ranks.z, 2).text,
                   style_p_is(ranks.p).text, style_p_is(ranks.p_exact).text,
                   style_share(ranks.r).text);
    if (paired->normality.why == NULL)
        report_say(
            report,
            "Normality of the differences: Shapiro-Wilk " ITALIC("W") " = %s, " ITALIC("p") " %s.",
            style_share(paired->normality.w).text, style_p_is(paired->normality.p).text);
}

static void say_conventions(bool shows_ranks, size_t count, Report *report)
{
    const char *holm = report->format == FORMAT_TEXT
                           ? " Holm's correction is over every measure that can be tested. For the "
                             "SDs and test statistics, give --format markdown."
                           : " Holm's correction is over the rows that have a p.";
    report_say(
        report,
        "Tests are two-sided, and intervals 95%%. d is the mean difference over the SD of "
        "the differences.%s%s",
        count > 1 ? holm : "",
        shows_ranks
            ? " Wilcoxon tests follow JASP, the statistics program. Zero differences are dropped, "
              "and z has no "
              "correction. "
              "The first p is exact for fewer than 50 pairs with no ties or zeros; otherwise it is "
              "the normal approximation, with the tie and continuity corrections. "
              "r is z divided by the square root of twice the number of pairs."
            : "");
}

static TTest t_test_of(const Measure *measure)
{
    const PairedResults *paired = measure->result;
    return paired->t;
}

static void present(const Measure *measures, size_t count, Report *report)
{
    Pool pool = {0};
    double *p = POOL_NEW(&pool, double, count);
    double *holm[FAMILY_COUNT];
    bool has_ranks = false;
    for (TestFamily family = FAMILY_T; family < FAMILY_COUNT; family++) {
        for (size_t i = 0; i < count; i++) {
            p[i] = p_in(family, &measures[i]);
            has_ranks |= measures[i].by_ranks;
        }
        correct_holm(p, count, holm[family] = POOL_NEW(&pool, double, count));
    }
    // Several pairs of columns have no conditions' names in common.
    const bool is_named = count == 1 || !measures[0].is_wide;
    const char *x = is_named ? measures[0].titles[0] : "first";
    const char *y = is_named ? measures[0].titles[1] : "second";
    OutputTable output_table = OUTPUT_TABLE_WITH_HEADER(
        "Measure", "n", pool_print(&pool, "M %s", x), pool_print(&pool, "M %s", y),
        pool_print(&pool, "SD %s", x), pool_print(&pool, "SD %s", y), "Diff", "SD diff", "SE",
        "CI low", "CI high", "Test", "t/z", "p", "p Holm", "d/r");
    OverviewRow *rows = POOL_NEW(&pool, OverviewRow, count);
    for (size_t i = 0; i < count; i++) {
        rows[i] = overview_row(&measures[i], holm[FAMILY_REPORTED][i], has_ranks);
        give_values(&measures[i],
                    (double[]){holm[FAMILY_T][i], holm[FAMILY_RANKS][i], holm[FAMILY_REPORTED][i]},
                    has_ranks, report);
        add_row(&output_table, &measures[i], holm[FAMILY_REPORTED][i]);
    }
    report_heading(report, "Paired tests: %s minus %s", x, y);
    if (report->format == FORMAT_TEXT)
        overview_of_two_levels(rows, count, x, y, report);
    else
        report_table(report, &output_table);
    output_table_free(&output_table);
    if (count == 1)
        say_result(measures, report);
    say_conventions(has_ranks || count == 1, count, report);
    equivalence_report(measures, count, t_test_of, "paired t", report);
    pool_free(&pool);
}

const Analysis PAIRED_ANALYSIS = {DESIGN_MATCHED,        true,    PLOT_PAIRED,
                                  sizeof(PairedResults), analyse, present};
