// What a report leads with: the design, and for many measures one table of their effects.
#include "analysis/statistics/apa_style.h"
#include "analysis/statistics/factorial/results.h"

#include <math.h>
#include <stdlib.h>

static void add_factors(const CrossedFactors *factors, size_t first, size_t end, Text *words)
{
    for (size_t f = first; f < end; f++)
        text_print(words, "%s%s (%zu levels)",
                   f == first     ? ""
                   : f + 1 == end ? " and "
                                  : ", ",
                   factors->items[f].name, factors->crossing.levels[f]);
}

void summary_say_design(const FactorialLayout *layout, size_t people, Report *report)
{
    const FactorCrossing *crossing = &layout->factors.crossing;
    const size_t all = layout->count + layout->incomplete;
    Text words = {0};
    text_print(&words, "The analysis has %zu", people);
    if (people < all)
        text_print(&words, " of the %zu", all);
    text_print(&words, " %s, with ", layout->people);
    add_factors(&layout->factors, 0, crossing->between, &words);
    if (crossing->between > 0)
        text_print(&words, " between them%s", crossing->count > crossing->between ? ", and " : ".");
    add_factors(&layout->factors, crossing->between, crossing->count, &words);
    if (crossing->count > crossing->between)
        text_print(&words, " within each.");
    if (layout->unfinished > 0)
        text_print(&words, " It leaves out %zu %s that did not finish; see the notes.",
                   layout->unfinished, layout->unfinished > 1 ? "runs" : "run");
    report_say(report, "%s", words.bytes);
    text_free(&words);
}

// The generalised eta squared of its largest significant effect; below 0 if it has none.
static double importance(const FactorialResult *result)
{
    double most = -1;
    for (FactorSet set = 1; set <= crossing_all(&result->fit.data.crossing); set++)
        most = fmax(most, result->effects[set].eta_g2 - !(result->p_holm[set] < SIGNIFICANT));
    return most;
}

static int by_importance(const void *left, const void *right)
{
    const FactorialResult *a = *(const FactorialResult *const *)left;
    const FactorialResult *b = *(const FactorialResult *const *)right;
    if (importance(a) != importance(b))
        return importance(a) < importance(b) ? 1 : -1;
    return (a > b) - (a < b);
}

// Keeps the main effects, and the interactions that some measure shows. Returns their number.
static size_t keep_shown(const FactorialResult *results, size_t count, FactorSet *sets,
                         size_t set_count)
{
    size_t kept = 0;
    for (size_t s = 0; s < set_count; s++) {
        bool is_shown = factor_count(sets[s]) == 1;
        for (size_t i = 0; i < count; i++) {
            const FactorialEffect *effect = &results[i].effects[sets[s]];
            is_shown |= results[i].p_holm[sets[s]] < SIGNIFICANT || effect_is_exact(effect);
        }
        if (is_shown)
            sets[kept++] = sets[s];
    }
    return kept;
}

static const char *letters_of(FactorSet set, Pool *pool)
{
    Text letters = {0};
    for (size_t f = 0; f < MAX_FACTORS; f++) {
        if (factor_is_in(f, set))
            text_print(&letters, "%s%c", letters.length > 0 ? ":" : "", "ABCD"[f]);
    }
    return pool_adopt(pool, letters.bytes);
}

// Says whether some effect has no test.
static bool add_row(OutputTable *table, const FactorialResult *result, const FactorSet *sets,
                    size_t count)
{
    bool has_untested = false;
    output_table_add_words(table, result->label);
    for (size_t s = 0; s < count; s++) {
        const double size = result->effects[sets[s]].eta_g2;
        const double p = result->p_holm[sets[s]];
        const bool is_untested = effect_is_exact(&result->effects[sets[s]]);
        has_untested |= is_untested;
        output_table_add_figures(table, pool_print(&table->pool, "%s%s",
                                                   isnan(size) ? "--" : style_share(size).text,
                                                   p < SIGNIFICANT ? "*"
                                                   : is_untested   ? "!"
                                                                   : " "));
    }
    return has_untested;
}

static void caution_assumptions(const FactorialResult *results, size_t count, Report *report)
{
    size_t not_normal = 0;
    size_t unequal = 0;
    for (size_t i = 0; i < count; i++) {
        not_normal += results[i].shapiro.p < SIGNIFICANT;
        unequal += results[i].fit.groups > 1 && results[i].levene.p < SIGNIFICANT;
    }
    if (not_normal > 0)
        report_caution(report,
                       "The residuals of %zu of the %zu measures are not normal (Shapiro-Wilk).",
                       not_normal, count);
    if (unequal > 0)
        report_caution(report, "The variances of %zu of the %zu measures are not equal (Levene).",
                       unequal, count);
}

static void say_key(const CrossedFactors *factors, bool is_narrowed, bool has_untested,
                    Report *report)
{
    Text key = {0};
    for (size_t f = 0; f < factors->crossing.count; f++)
        text_print(&key, "%s%c = %s", f > 0 ? ", " : "", "ABCD"[f], factors -> items[f].name);
    report_say(report,
               "%s. Each number is an effect's generalised eta squared, and * marks " ITALIC(
                   "p") " < .05 after Holm's correction for the number of measures.%s%s",
               key.bytes,
               has_untested ? " ! marks an effect that is always the same, and so has no test."
                            : "",
               is_narrowed ? " No other interaction is significant for any measure." : "");
    text_free(&key);
}

void summary_present(const FactorialResult *results, size_t count, bool stands_alone,
                     Report *report)
{
    const FactorialLayout *layout = results->layout;
    FactorSet sets[FACTOR_SETS];
    const size_t all = crossing_effects(&layout->factors.crossing, sets);
    const size_t shown = keep_shown(results, count, sets, all);
    OutputTable table = {.columns = 1 + shown};
    const FactorialResult **order = POOL_NEW(&table.pool, const FactorialResult *, count);
    for (size_t i = 0; i < count; i++)
        order[i] = &results[i];
    if (report->format == FORMAT_TEXT)
        qsort((void *)order, count, sizeof(const FactorialResult *), by_importance);
    output_table_add_words(&table, "Measure");
    for (size_t s = 0; s < shown; s++)
        output_table_add_words(&table, letters_of(sets[s], &table.pool));
    bool has_untested = false;
    for (size_t i = 0; i < count; i++)
        has_untested |= add_row(&table, order[i], sets, shown);
    const char *first = order[0]->name;
    report_heading(report, "Factorial ANOVA: overview");
    summary_say_design(layout, layout->count, report);
    report_table(report, &table);
    say_key(&layout->factors, shown < all, has_untested, report);
    if (!stands_alone)
        return;
    Pool pool = {0};
    report_say(
        report, "For tests, means and sentences, name up to three measures, as in --measure %s.%s",
        shell_quoted(first, &pool),
        report->is_of_sweep ? " The names behind the labels are listed by `crowdrun metrics`."
                            : "");
    caution_assumptions(results, count, report);
    pool_free(&pool);
}
