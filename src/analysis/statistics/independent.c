// Two separate groups: Student's, Welch's and Mann and Whitney's tests, with their assumptions.
#include "analysis/statistics/equivalence.h"
#include "analysis/statistics/overview.h"
#include "analysis/statistics/phrases.h"
#include "math/stats/corrections.h"
#include "math/stats/normality.h"
#include "math/stats/rank_tests.h"

#include <math.h>

typedef struct {
    TTest student, welch;
    MannWhitney ranks;
    Anova levene;
    Shapiro normality[2];
} IndependentResults;

static void analyse(Measure *measure, Pool *pool, Report *report)
{
    IndependentResults *result = measure->result;
    const Moments *moments = measure->moments;
    const Sample *samples = measure->samples;
    *result = (IndependentResults){t_test_student(moments[0], moments[1]),
                                   t_test_welch(moments[0], moments[1]),
                                   mann_whitney(samples[0], samples[1]),
                                   levene_on_medians(samples, 2),
                                   {shapiro_wilk(samples[0]), shapiro_wilk(samples[1])}};
    if (result->ranks.why != NULL) {
        report_undefined(report, measure->name, "each test", result->ranks.why);
        return;
    }
    report_undefined(report, measure->name, "Student's t", result->student.why);
    report_undefined(report, measure->name, "Welch's t", result->welch.why);
    caution_levene(measure, result->levene, "do not use Student's t", report);
    for (size_t level = 0; level < 2; level++) {
        const Shapiro normality = result->normality[level];
        report_undefined(report, measure->name,
                         pool_print(pool, "Shapiro-Wilk in %s", measure->titles[level]),
                         normality.why);
        caution_check(report, measure->name,
                      pool_print(pool, "the values in %s are not normal", measure->titles[level]),
                      "Shapiro-Wilk", normality.p, "consider Mann-Whitney");
    }
}

// The rule of Pascoli and others' order check. A group that does not vary is not normal.
static bool suits_student(const Measure *measure)
{
    const IndependentResults *result = measure->result;
    return !(result->normality[0].p < SIGNIFICANT || result->normality[1].p < SIGNIFICANT ||
             result->levene.p < SIGNIFICANT || measure->moments[0].sd == 0 ||
             measure->moments[1].sd == 0);
}

static double chosen_p(const Measure *measure)
{
    const IndependentResults *result = measure->result;
    return suits_student(measure) ? result->student.p : result->ranks.p;
}

static void give_t_test(const Measure *measure, const char *name, TTest test, Report *report)
{
    const Moments *moments = measure->moments;
    REPORT_VALUES(report, measure->name, name, {"n1", moments[0].n}, {"n2", moments[1].n},
                  {"mean_x", moments[0].mean}, {"mean_y", moments[1].mean}, {"sd_x", moments[0].sd},
                  {"sd_y", moments[1].sd}, {"mean_diff", test.difference}, {"t", test.t},
                  {"df", test.df}, {"p", test.p}, {"ci_low", test.ci_low},
                  {"ci_high", test.ci_high}, {"d", test.d});
}

static void give_values(const Measure *measure, double holm, Pool *pool, Report *report)
{
    const IndependentResults *result = measure->result;
    give_t_test(measure, "student_t", result->student, report);
    give_t_test(measure, "welch_t", result->welch, report);
    REPORT_VALUES(report, measure->name, "mann_whitney", {"U", result->ranks.u},
                  {"p", result->ranks.p}, {"rank_biserial", result->ranks.rank_biserial});
    give_levene(measure, result->levene, report);
    for (size_t level = 0; level < 2; level++)
        REPORT_VALUES(report, measure->name, pool_print(pool, "shapiro %s", measure->levels[level]),
                      {"n", measure->moments[level].n}, {"W", result->normality[level].w},
                      {"p", result->normality[level].p});
    REPORT_VALUES(report, measure->name, "chosen", {"by_ranks", !suits_student(measure)},
                  {"p", chosen_p(measure)}, {"p_holm", holm});
}

static void add_groups_row(OutputTable *output_table, const Measure *measure)
{
    const IndependentResults *result = measure->result;
    const int decimals = level_decimals(measure);
    output_table_add_words(output_table, measure->label);
    for (size_t level = 0; level < 2; level++) {
        style_add_count(output_table, measure->moments[level].n);
        style_add_fixed(output_table, measure->moments[level].mean, decimals);
        style_add_fixed(output_table, measure->moments[level].sd, decimals);
        style_add_p(output_table, result->normality[level].p);
    }
    style_add_p(output_table, result->levene.p);
    style_add_fixed(output_table, result->student.difference, decimals);
    style_add_fixed(output_table, result->student.d, 2);
}

static void add_tests_row(OutputTable *output_table, const Measure *measure, double holm)
{
    const IndependentResults *result = measure->result;
    const TTest tests[] = {result->student, result->welch};
    output_table_add_words(output_table, measure->label);
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        style_add_fixed(output_table, tests[i].t, 2);
        style_add_count(output_table, tests[i].df);
        style_add_p(output_table, tests[i].p);
    }
    style_add_count(output_table, result->ranks.u);
    style_add_p(output_table, result->ranks.p);
    style_add_fixed(output_table, result->ranks.rank_biserial, 2);
    output_table_add_words(output_table, suits_student(measure) ? "Student" : "U");
    style_add_p(output_table, holm);
}

static OverviewRow overview_row(const Measure *measure, double holm)
{
    const IndependentResults *result = measure->result;
    const bool by_t = suits_student(measure);
    return (OverviewRow){measure,
                         by_t ? result->student.d : result->ranks.rank_biserial,
                         chosen_p(measure),
                         holm,
                         by_t ? result->student : result->welch,
                         level_decimals(measure),
                         by_t ? "t" : "U"};
}

static void say_result(const Measure *measure, Report *report)
{
    const IndependentResults *result = measure->result;
    const bool by_t = suits_student(measure);
    if (isnan(chosen_p(measure)))
        return;
    Text sentence = {0};
    phrase_comparison(&sentence, measure, chosen_p(measure),
                      by_t ? result->student.t : result->ranks.rank_biserial,
                      level_decimals(measure));
    if (by_t)
        phrase_t_test(&sentence, result->student, level_decimals(measure));
    else
        text_print(&sentence,
                   ", Mann-Whitney " ITALIC("U") " = %s, " ITALIC("p") " %s, rank-biserial " ITALIC(
                       "r") " = %s.",
                   style_count(result->ranks.u).text, style_p_is(result->ranks.p).text,
                   style_share(result->ranks.rank_biserial).text);
    report_say(report, "%s", sentence.bytes);
    text_free(&sentence);
}

// Those that the overview has already given.
static void drop_last_columns(OutputTable *table, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < table->cells.count; i++) {
        if (i % table->columns + count < table->columns)
            table->cells.items[kept++] = table->cells.items[i];
    }
    table->cells.count = kept;
    table->columns -= count;
}

static TTest welch_test_of(const Measure *measure)
{
    const IndependentResults *result = measure->result;
    return result->welch;
}

static void present(const Measure *measures, size_t count, Report *report)
{
    Pool pool = {0};
    double *p = POOL_NEW(&pool, double, count);
    double *holm = POOL_NEW(&pool, double, count);
    for (size_t i = 0; i < count; i++)
        p[i] = chosen_p(&measures[i]);
    correct_holm(p, count, holm);
    const char *x = measures[0].titles[0];
    const char *y = measures[0].titles[1];
    OutputTable groups = OUTPUT_TABLE_WITH_HEADER("Measure", pool_print(&pool, "n %s", x), "M",
                                                  "SD", "p Shapiro", pool_print(&pool, "n %s", y),
                                                  "M", "SD", "p Shapiro", "p Levene", "Diff", "d");
    OutputTable tests =
        OUTPUT_TABLE_WITH_HEADER("Measure", "Student t", "df", "p", "Welch t", "df", "p", "U", "p",
                                 "Rank-biserial", "Chosen", "p Holm");
    OverviewRow *rows = POOL_NEW(&pool, OverviewRow, count);
    for (size_t i = 0; i < count; i++) {
        give_values(&measures[i], holm[i], &pool, report);
        rows[i] = overview_row(&measures[i], holm[i]);
        if (is_skipped(&measures[i]))
            continue;
        add_groups_row(&groups, &measures[i]);
        add_tests_row(&tests, &measures[i], holm[i]);
    }
    report_heading(report, "Independent groups: %s minus %s", x, y);
    if (report->format == FORMAT_TEXT) {
        overview_of_two_levels(rows, count, x, y, report);
        drop_last_columns(&groups, 2);
        drop_last_columns(&tests, 2);
    }
    report_table(report, &groups);
    report_table(report, &tests);
    if (count == 1)
        say_result(measures, report);
    report_say(report,
               "Tests are two-sided. d uses the pooled SD, and Levene's test the medians. "
               "Mann-Whitney's U counts the pairs in which %s is "
               "larger; its p is exact for groups under 50 with no ties, and else normal with the "
               "tie and continuity corrections. The chosen "
               "test is Student's, unless Shapiro-Wilk or Levene has p < .05; Holm's correction is "
               "over the chosen tests.%s",
               x,
               report->format == FORMAT_TEXT ? " The first table gives the chosen test; beside U, "
                                               "the 95% interval is Welch's and r is rank-biserial."
                                             : "");
    equivalence_report(measures, count, welch_test_of, "Welch's t", report);
    pool_free(&pool);
}

const Analysis INDEPENDENT_ANALYSIS = {DESIGN_GROUPS, true,   PLOT_BOX, sizeof(IndependentResults),
                                       analyse,       present};
