#include "analysis/statistics/planning.h"

#include "analysis/statistics/apa_style.h"
#include "math/stats/latin_square.h"

#include <math.h>

const char *const POWER_DESIGN_NAMES[] = {"paired",   "independent", "anova",
                                          "repeated", "mixed",       NULL};

static const char *test_in_words(PowerStudy study, Pool *pool)
{
    switch (study.design) {
    case POWER_PAIRED:
        return "A two-sided paired " ITALIC("t") " test";
    case POWER_INDEPENDENT:
        return "A two-sided independent-samples " ITALIC("t") " test";
    case POWER_ANOVA:
        return pool_print(pool, "The test of an effect with %g df among %g groups", study.df,
                          study.groups);
    case POWER_REPEATED:
        return pool_print(pool, "A repeated-measures ANOVA of %g conditions", study.conditions);
    default:
        return pool_print(pool, "The test of the interaction of %g groups and %g conditions",
                          study.groups, study.conditions);
    }
}

bool planning_power(PowerRequest request, Report *report, Error *error)
{
    const PowerStudy study = request.study;
    const double n = power_sample_size(study, request.power);
    if (isnan(n))
        return FAIL(error, FAULT_DATA, "an effect of %g needs over the limit of %.0f people",
                    study.effect, MAX_POWER_SIZE);
    const double achieved = power_of(study, n);
    REPORT_VALUES(report, POWER_DESIGN_NAMES[study.design], "power", {"n", n},
                  {"achieved", achieved}, {"total", n * study.groups});
    const char *unit = study.design == POWER_PAIRED ? "pairs" : "people";
    report_say(report,
               "%s at alpha = %g needs " ITALIC("n") " = %.0f %s to find an effect of " ITALIC(
                   "%s") " = %g "
                         "with a power of %g. The power achieved is %s.",
               test_in_words(study, &report->pool), study.alpha, n,
               study.groups > 1 ? "in each group" : unit,
               study.design <= POWER_INDEPENDENT ? "d" : "f", study.effect, request.power,
               style_fixed(achieved, 3).text);
    if (study.design >= POWER_REPEATED)
        report_say(
            report,
            "This assumes sphericity, and a correlation of %g between a person's conditions.",
            study.correlation);
    return true;
}

bool planning_orders(int size, bool graeco, OutputTable *output_table, Error *error)
{
    Orders letters = latin_balanced(size);
    Orders numbers = {0};
    if (graeco && !latin_graeco(size, &letters, &numbers))
        return FAIL(error, FAULT_DATA,
                    "no Graeco-Latin square of size %d exists; every size but 2 and 6 has one",
                    size);
    *output_table = (OutputTable){.columns = (size_t)size + 1};
    output_table_add_words(output_table, "order");
    for (int place = 0; place < size; place++)
        output_table_add_words(output_table,
                               pool_print(&output_table->pool, "position%d", place + 1));
    for (int row = 0; row < letters.rows; row++) {
        output_table_add_number(output_table, row + 1);
        for (int place = 0; place < size; place++)
            output_table_add_words(output_table,
                                   pool_print(&output_table->pool, "%c%.0d",
                                              'A' + letters.cells[row][place],
                                              graeco ? numbers.cells[row][place] + 1 : 0));
    }
    return true;
}
