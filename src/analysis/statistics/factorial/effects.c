#include "analysis/statistics/factorial/results.h"
#include "analysis/statistics/phrases.h"

#include <math.h>

enum { MOST_SENTENCES = 6 }; // in text

static void give_values(const FactorialResult *result, FactorSet set, Pool *pool, Report *report)
{
    const FactorialEffect *effect = &result->effects[set];
    const char *name = factors_effect_name(&result->layout->shown, set, ":", pool);
    REPORT_VALUES(report, result->name, name, {"F", effect->f}, {"df1", effect->df1},
                  {"df2", effect->df2}, {"p", effect->p}, {"eta_p2", effect->eta_p2},
                  {"eta_g2", effect->eta_g2}, {"ss_effect", effect->ss},
                  {"ss_error", effect->ss_error}, {"p_holm", result->p_holm[set]});
    if ((set & crossing_within(&result->fit.data.crossing)) != 0)
        REPORT_VALUES(report, result->name, name, {"eps_gg", effect->eps_gg},
                      {"p_gg", effect->p_gg}, {"eps_hf", effect->eps_hf}, {"p_hf", effect->p_hf},
                      {"mauchly_W", effect->mauchly_w}, {"mauchly_p", effect->mauchly_p});
}

static double correction_of(const FactorialEffect *effect)
{
    return effect_is_corrected(effect) ? effect->eps_gg : 1;
}

// Whether it has more than one contrast between conditions.
static bool needs_sphericity(const FactorialResult *result, FactorSet set)
{
    return result->effects[set].df2 > result->fit.df;
}

static void add_table(const FactorialResult *result, const FactorSet *sets, size_t count,
                      Report *report)
{
    static const char *const HEADER[] = {"Effect", "F",      "df1",       "df2",    "p",
                                         "Eta p2", "Eta G2", "Mauchly p", "GG eps", "HF eps"};
    const bool has_epsilons = needs_sphericity(result, sets[count - 1]);
    OutputTable table = output_table_with_header(HEADER, COUNT_OF(HEADER) - (has_epsilons ? 0 : 3));
    for (size_t i = 0; i < count; i++) {
        const FactorialEffect *effect = &result->effects[sets[i]];
        output_table_add_words(
            &table, factors_effect_name(&result->layout->shown, sets[i], ":", &table.pool));
        style_add_fixed(&table, effect->f, 2);
        style_add_count(&table, effect->df1 * correction_of(effect));
        style_add_count(&table, effect->df2 * correction_of(effect));
        style_add_p(&table, effect_reported_p(effect));
        style_add_fixed(&table, effect->eta_p2, 2);
        style_add_fixed(&table, effect->eta_g2, 2);
        if (has_epsilons) {
            style_add_p(&table, effect->mauchly_p);
            style_add_fixed(&table, needs_sphericity(result, sets[i]) ? effect->eps_gg : NAN, 2);
            style_add_fixed(&table, needs_sphericity(result, sets[i]) ? effect->eps_hf : NAN, 2);
        }
    }
    report_table(report, &table);
}

static void add_sentence(const FactorialResult *result, FactorSet set, Text *words, Pool *pool)
{
    const FactorialEffect *effect = &result->effects[set];
    const double p = effect_reported_p(effect);
    const bool is_main = factor_count(set) == 1;
    text_print(words,
               "%sThe %s%s%s was %ssignificant, %s%s, partial eta squared = %s, generalised eta "
               "squared = %s.",
               words->length > 0 ? " " : "", is_main ? "main effect of " : "",
               factors_effect_name(&result->layout->shown, set, " by ", pool),
               is_main ? "" : " interaction", p < SIGNIFICANT ? "" : "not ",
               phrase_f_test(pool, effect->f, effect->df1 * correction_of(effect),
                             effect->df2 * correction_of(effect), p),
               effect_is_corrected(effect) ? " (Greenhouse-Geisser)" : "",
               style_share(effect->eta_p2).text, style_share(effect->eta_g2).text);
}

// In text, a large design has sentences for its first significant effects only.
static void say_effects(const FactorialResult *result, const FactorSet *sets, size_t count,
                        Pool *pool, Report *report)
{
    const bool says_all = report->format != FORMAT_TEXT || count <= 3;
    Text words = {0};
    size_t significant = 0;
    size_t tested = 0;
    for (size_t i = 0; i < count; i++) {
        const double p = effect_reported_p(&result->effects[sets[i]]);
        tested += isnan(p) ? 0 : 1;
        significant += p < SIGNIFICANT;
        if (says_all ? !isnan(p) : p < SIGNIFICANT && significant <= MOST_SENTENCES)
            add_sentence(result, sets[i], &words, pool);
        else if (effect_is_exact(&result->effects[sets[i]]))
            text_print(&words, "%sThe effect of %s was always the same, so it has no test.",
                       words.length > 0 ? " " : "",
                       factors_effect_name(&result->layout->shown, sets[i], " by ", pool));
    }
    if (!says_all && significant > MOST_SENTENCES)
        text_print(&words, " The table has the other significant effects.");
    else if (!says_all && significant < tested)
        text_print(&words, words.length > 0 ? " No other effect was significant."
                                            : "No effect was significant.");
    if (words.length > 0)
        report_say(report, "%s", words.bytes);
    text_free(&words);
}

static void caution_undefined(const FactorialResult *result, const FactorSet *sets, size_t count,
                              Pool *pool, Report *report)
{
    Text untested = {0};
    const char *why = NULL;
    for (size_t i = 0; i < count; i++) {
        const FactorialEffect *effect = &result->effects[sets[i]];
        const char *name = factors_effect_name(&result->layout->shown, sets[i], ":", pool);
        if (effect->why != NULL) {
            text_print(&untested, "%s%s", why != NULL ? ", " : "F of ", name);
            why = effect->why;
        }
        if ((sets[i] & crossing_between(&result->fit.data.crossing)) == 0)
            report_undefined(report, result->name, pool_print(pool, "Mauchly's test of %s", name),
                             effect->why_no_mauchly);
    }
    report_undefined(report, result->name, text_string(&untested), why);
    text_free(&untested);
}

static void check_assumptions(const FactorialResult *result, Report *report)
{
    const Measure measure = {.name = result->name};
    const FactorialFit *fit = &result->fit;
    REPORT_VALUES(report, result->name, "design", {"n", (double)fit->data.people},
                  {"groups", (double)fit->groups}, {"conditions", (double)fit->conditions});
    REPORT_VALUES(report, result->name, "shapiro", {"W", result->shapiro.w},
                  {"p", result->shapiro.p});
    report_undefined(report, result->name, "The Shapiro-Wilk test", result->shapiro.why);
    caution_check(report, result->name, "the residuals are not normal", "Shapiro-Wilk",
                  result->shapiro.p, NULL);
    if (fit->groups > 1) {
        give_levene(&measure, result->levene, report);
        caution_levene(&measure, result->levene,
                       "tests between groups of unequal size may then mislead", report);
    }
}

void effects_present(const FactorialResult *result, Report *report)
{
    Pool pool = {0};
    FactorSet sets[FACTOR_SETS];
    const size_t count = crossing_effects(&result->fit.data.crossing, sets);
    for (size_t i = 0; i < count; i++)
        give_values(result, sets[i], &pool, report);
    report_heading(report, "Factorial ANOVA: %s", result->heading);
    summary_say_design(result->layout, result->fit.data.people, report);
    add_table(result, sets, count, report);
    say_effects(result, sets, count, &pool, report);
    caution_undefined(result, sets, count, &pool, report);
    check_assumptions(result, report);
    pool_free(&pool);
}
