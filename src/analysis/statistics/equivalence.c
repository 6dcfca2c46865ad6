#include "analysis/statistics/equivalence.h"

#include "analysis/statistics/phrases.h"

#include <math.h>

static void say_result(TTest test, Equivalence result, double bound, int decimals, Report *report)
{
    const double t = result.p_lower > result.p_upper ? result.t_lower : result.t_upper;
    report_say(
        report,
        "Equivalence within \u00b1%s %s, " ITALIC("t") "(%s) = %s, " ITALIC(
            "p") " %s, "
                 "90%% CI of the difference [%s, %s].",
        style_fixed(bound, decimals).text, result.p < SIGNIFICANT ? "was shown" : "was not shown",
        style_count(test.df).text, style_fixed(t, 2).text, style_p_is(result.p).text,
        style_fixed(result.ci_low, decimals).text, style_fixed(result.ci_high, decimals).text);
}

void equivalence_report(const Measure *measures, size_t count, TTest (*test_of)(const Measure *),
                        const char *kind, Report *report)
{
    const EquivalenceBound given = measures[0].equivalence;
    if (given.size == 0)
        return;
    report_heading(report, "Equivalence, by two one-sided %s tests", kind);
    OutputTable table = OUTPUT_TABLE_WITH_HEADER("Measure", "Bound", "Diff", "90% low", "90% high",
                                                 "p lower", "p upper", "Equivalent");
    for (const Measure *measure = measures; measure < measures + count; measure++) {
        const TTest test = test_of(measure);
        const double bound = given.size * (given.is_standardised ? test.sd : 1);
        const Equivalence result = t_test_equivalence(test, bound);
        REPORT_VALUES(report, measure->name, "tost", {"bound", bound}, {"t_lower", result.t_lower},
                      {"p_lower", result.p_lower}, {"t_upper", result.t_upper},
                      {"p_upper", result.p_upper}, {"df", test.df}, {"p", result.p},
                      {"ci_low", result.ci_low}, {"ci_high", result.ci_high});
        if (isnan(result.p))
            continue;
        const int decimals = style_decimals(fmin(test.sd, bound), bound);
        const double in_units[] = {bound, test.difference, result.ci_low, result.ci_high};
        output_table_add_words(&table, measure->label);
        for (size_t i = 0; i < COUNT_OF(in_units); i++)
            style_add_fixed(&table, in_units[i], decimals);
        style_add_p(&table, result.p_lower);
        style_add_p(&table, result.p_upper);
        output_table_add_words(&table, result.p < SIGNIFICANT ? "yes" : "not shown");
        if (count == 1)
            say_result(test, result, bound, decimals, report);
    }
    report_table(report, &table);
    report_say(report,
               "Equivalence is shown when both p are under .05, so that the 90%% interval "
               "lies within the bound. These p are not corrected for the number of measures.");
}
