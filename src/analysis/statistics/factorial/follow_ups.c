// CSV has the follow-ups of every effect. The other formats have those of the significant effects,
// and text only as many as stay short.
#include "analysis/statistics/apa_style.h"
#include "analysis/statistics/factorial/results.h"
#include "math/stats/corrections.h"
#include "math/stats/marginal_means.h"
#include "math/stats/tukey.h"

#include <math.h>

// The most rows in each of the three tables; in CSV, for each effect.
static const size_t MOST_ROWS[] = {
    [FORMAT_TEXT] = 20, [FORMAT_CSV] = 5000, [FORMAT_MARKDOWN] = 200, [FORMAT_LATEX] = 40};

typedef struct {
    const FactorialResult *result;
    const CrossedFactors *factors;
    Report *report;
    OutputTable means, simple_effects, pairs;
    int decimals;
    bool has_exact; // some simple effect's p is not exact
    bool is_cut;
    Pool pool;
} FollowUps;

static bool has_room(FollowUps *follow, const OutputTable *table, size_t rows)
{
    const size_t used =
        follow->report->format == FORMAT_CSV ? 0 : table->cells.count / table->columns - 1;
    const bool fits = used + rows <= MOST_ROWS[follow->report->format];
    follow->is_cut |= !fits;
    return fits;
}

static void add_means(FollowUps *follow, const MarginalMeans *table)
{
    if (!has_room(follow, &follow->means, table->cells))
        return;
    for (size_t cell = 0; cell < table->cells; cell++) {
        const MarginalMean mean = marginal_mean(table, cell);
        const char *name = factors_cell_name(follow->factors, table->set, cell, &follow->pool);
        REPORT_VALUES(follow->report, follow->result->name,
                      pool_print(&follow->pool, "mean %s", name), {"mean", mean.mean},
                      {"se", mean.se}, {"df", table->fit->df}, {"ci_low", mean.ci_low},
                      {"ci_high", mean.ci_high});
        output_table_add_words(&follow->means, name);
        const double shown[] = {mean.mean, mean.se, mean.ci_low, mean.ci_high};
        for (size_t i = 0; i < COUNT_OF(shown); i++)
            style_add_fixed(&follow->means, shown[i], follow->decimals);
    }
}

// " at dose=2", or nothing for a main effect.
static const char *place_of(FollowUps *follow, FactorSet set, size_t factor, size_t line)
{
    const FactorSet others = set & ~factor_alone(factor);
    return others == 0
               ? ""
               : pool_print(&follow->pool, " at %s",
                            factors_cell_name(follow->factors, others, line, &follow->pool));
}

static void add_simple_effects(FollowUps *follow, const MarginalMeans *table, size_t factor)
{
    const size_t lines = marginal_lines(table, factor);
    if (!has_room(follow, &follow->simple_effects, lines))
        return;
    Pool *pool = &follow->pool;
    const SimpleEffect *effects = marginal_simple_effects(table, factor, pool);
    double *p = POOL_NEW(pool, double, 2 * lines);
    double *holm = POOL_NEW(pool, double, 2 * lines);
    for (size_t line = 0; line < lines; line++) {
        p[line] = effects[line].p;
        p[lines + line] = effects[line].p_exact;
    }
    correct_holm(p, lines, holm);
    correct_holm(p + lines, lines, holm + lines);
    for (size_t line = 0; line < lines; line++) {
        const SimpleEffect effect = effects[line];
        const char *name = pool_print(pool, "%s%s", follow->factors->items[factor].name,
                                      place_of(follow, table->set, factor, line));
        REPORT_VALUES(follow->report, follow->result->name, pool_print(pool, "simple %s", name),
                      {"F", effect.f}, {"df1", effect.df1}, {"df2", effect.df2}, {"p", effect.p},
                      {"p_holm", holm[line]}, {"p_exact", effect.p_exact},
                      {"p_exact_holm", holm[lines + line]});
        OutputTable *rows = &follow->simple_effects;
        output_table_add_words(rows, name);
        style_add_fixed(rows, effect.f, 2);
        style_add_count(rows, effect.df1);
        style_add_count(rows, effect.df2);
        style_add_p(rows, effect.p);
        style_add_p(rows, holm[line]);
        if (follow->has_exact)
            style_add_p(rows, holm[lines + line]);
    }
}

static void add_family(FollowUps *follow, const CrossedFactor *factor, const char *place,
                       const TTest *tests, size_t count)
{
    Pool *pool = &follow->pool;
    double *p = POOL_NEW(pool, double, count);
    double *bonferroni = POOL_NEW(pool, double, count);
    double *holm = POOL_NEW(pool, double, count);
    for (size_t i = 0; i < count; i++)
        p[i] = tests[i].p;
    correct_bonferroni(p, count, bonferroni);
    correct_holm(p, count, holm);
    const Labels *levels = &factor->levels;
    for (size_t a = 0, i = 0; a < levels->count; a++) {
        for (size_t b = a + 1; b < levels->count; b++, i++) {
            const TTest test = tests[i];
            const double tukey = tukey_p(test.t, levels->count, test.df);
            const char *name = pool_print(pool, "%s %s vs %s%s", factor->name, levels->names[a],
                                          levels->names[b], place);
            REPORT_VALUES(follow->report, follow->result->name,
                          pool_print(pool, "posthoc %s", name), {"mean_diff", test.difference},
                          {"se", test.se}, {"t", test.t}, {"df", test.df}, {"p", test.p},
                          {"ci_low", test.ci_low}, {"ci_high", test.ci_high},
                          {"p_bonferroni", bonferroni[i]}, {"p_holm", holm[i]}, {"p_tukey", tukey});
            output_table_add_words(&follow->pairs, name);
            style_add_fixed(&follow->pairs, test.difference, follow->decimals);
            style_add_fixed(&follow->pairs, test.se, follow->decimals);
            style_add_fixed(&follow->pairs, test.t, 2);
            style_add_count(&follow->pairs, test.df);
            style_add_p(&follow->pairs, holm[i]);
            style_add_p(&follow->pairs, tukey);
        }
    }
}

static void add_pairs(FollowUps *follow, const MarginalMeans *table, size_t factor)
{
    const size_t levels = follow->factors->crossing.levels[factor];
    const size_t family = levels * (levels - 1) / 2;
    const size_t lines = marginal_lines(table, factor);
    if (!has_room(follow, &follow->pairs, lines * family))
        return;
    const TTest *tests = marginal_pairs(table, factor, &follow->pool);
    for (size_t line = 0; line < lines; line++)
        add_family(follow, &follow->factors->items[factor],
                   place_of(follow, table->set, factor, line), &tests[line * family], family);
}

static bool is_followed(const FollowUps *follow, FactorSet set)
{
    return follow->report->format == FORMAT_CSV ||
           effect_reported_p(&follow->result->effects[set]) < SIGNIFICANT;
}

static void follow_effect(FollowUps *follow, FactorSet set)
{
    const size_t order = factor_count(set);
    if (order > 1 && !is_followed(follow, set) && !effect_is_exact(&follow->result->effects[set]))
        return;
    Pool pool = {0};
    const MarginalMeans table = marginal_means(&follow->result->fit, set, &pool);
    add_means(follow, &table);
    for (size_t f = 0; f < follow->factors->crossing.count && is_followed(follow, set); f++) {
        if (factor_is_in(f, set) && order > 1)
            add_simple_effects(follow, &table, f);
        // The pair of a factor with two levels repeats its F test, but gives the difference.
        const bool is_new = order == 1 || follow->factors->crossing.levels[f] > 2 ||
                            follow->report->format == FORMAT_CSV;
        if (factor_is_in(f, set) && order <= 2 && is_new)
            add_pairs(follow, &table, f);
    }
    pool_free(&pool);
}

// There may not be room for all. Significant main effects come first, then significant
// interactions by their size, and last the other main effects.
static double priority_of(const FactorialResult *result, FactorSet set)
{
    const FactorialEffect *effect = &result->effects[set];
    if (!(effect_reported_p(effect) < SIGNIFICANT))
        return -1;
    return factor_count(set) == 1 ? INFINITY : effect->ss;
}

static void order_by_priority(const FactorialResult *result, FactorSet *sets, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const FactorSet set = sets[i];
        size_t at = i;
        for (; at > 0 && priority_of(result, sets[at - 1]) < priority_of(result, set); at--)
            sets[at] = sets[at - 1];
        sets[at] = set;
    }
}

static int decimals_of(const FactorialFit *fit)
{
    double squares = 0;
    for (size_t i = 0; i < fit->data.people * fit->conditions; i++)
        squares += fit->residuals[i] * fit->residuals[i];
    const double variance = squares / fit->df / (double)fit->conditions;
    // Enough to show the standard error of a main effect's mean.
    return style_decimals(sqrt(variance / (double)fit->data.people),
                          fit->data.origin + fit->means[0]);
}

static bool has_inexact_test(const FollowUps *follow)
{
    const FactorCrossing *crossing = &follow->factors->crossing;
    bool has = false;
    for (FactorSet set = 1; set <= crossing_all(crossing); set++) {
        for (size_t f = crossing->between; f < crossing->count; f++)
            has |= factor_is_in(f, set) && factor_count(set) > 1 && crossing->levels[f] > 2 &&
                   is_followed(follow, set);
    }
    return has;
}

// Frees the table, and says whether it had rows.
static bool report_filled(Report *report, OutputTable *table)
{
    const bool has_rows = table->cells.count > table->columns;
    if (has_rows)
        report_table(report, table);
    else
        output_table_free(table);
    return has_rows;
}

void follow_ups_present(const FactorialResult *result, Report *report)
{
    static const char *const SIMPLE[] = {"Simple effect", "F",           "df1", "df2", "p",
                                         "p Holm",        "Exact p Holm"};
    FollowUps follow = {
        result,
        &result->layout->shown,
        report,
        .means = OUTPUT_TABLE_WITH_HEADER("Estimated mean", "M", "SE", "CI low", "CI high"),
        .pairs = OUTPUT_TABLE_WITH_HEADER("Post hoc", "Diff", "SE", "t", "df", "p Holm", "p Tukey"),
        .decimals = decimals_of(&result->fit)};
    follow.has_exact = has_inexact_test(&follow);
    follow.simple_effects = output_table_with_header(SIMPLE, COUNT_OF(SIMPLE) - !follow.has_exact);
    FactorSet sets[FACTOR_SETS];
    const size_t count = crossing_effects(&follow.factors->crossing, sets);
    if (report->format != FORMAT_CSV)
        order_by_priority(result, sets, count);
    for (size_t i = 0; i < count; i++)
        follow_effect(&follow, sets[i]);
    report_filled(report, &follow.means);
    if (report_filled(report, &follow.simple_effects) && follow.has_exact &&
        report->format != FORMAT_CSV)
        report_caution_on(report, result->name,
                          "for the simple effect of three or more conditions, report the exact p, "
                          "which is Hotelling's. The F beside it overstates the evidence.");
    report_filled(report, &follow.pairs);
    if (follow.is_cut && report->format == FORMAT_CSV)
        report_caution_on(report, result->name,
                          "an effect's means or tests are left out where there are over %zu.",
                          MOST_ROWS[FORMAT_CSV]);
    else if (follow.is_cut)
        report_caution_on(report, result->name,
                          "some means or follow-up tests are left out for length; the CSV format "
                          "has them.");
    pool_free(&follow.pool);
}
