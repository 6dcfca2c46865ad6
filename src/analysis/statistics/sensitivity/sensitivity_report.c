#include "analysis/statistics/apa_style.h"
#include "analysis/statistics/column_labels.h"
#include "analysis/statistics/sensitivity/findings.h"
#include "analysis/statistics/sensitivity/reports.h"

static const char *const EXPLANATIONS[] = {
    [SENSITIVITY_GRID] =
        "A share is the part of the variance between the points' means that a key explains alone; "
        "the rest is due to interactions and chance. `statsreport factorial` tests the "
        "interactions.",
    [SENSITIVITY_CORRELATION] =
        "A share is the part of the variance between the points' means that a curve in one key "
        "explains. PRCC is the partial rank correlation, which shows only steady rises and falls.",
    [SENSITIVITY_MORRIS] =
        "An effect is the change in the metric over a key's whole range, judged from one step. mu* "
        "is the effects' mean size, mu their mean, and sigma their SD, which is large for curved "
        "effects and interactions. Noise is the mu* that the seeds alone would give.",
    [SENSITIVITY_SOBOL] =
        "The first index is the share of the variance between points that a key causes alone, and "
        "the total index adds its interactions with other keys."};

static void add_estimate(OutputTable *table, IndexEstimate estimate, int decimals)
{
    style_add_fixed(table, estimate.value, decimals);
    if (isnan(estimate.low))
        style_add_fixed(table, NAN, decimals);
    else
        output_table_add_figures(table, pool_print(&table->pool, "[%s, %s]",
                                                   style_fixed(estimate.low, decimals).text,
                                                   style_fixed(estimate.high, decimals).text));
}

static OutputTable start_table(SensitivityMethod method)
{
    switch (method) {
    case SENSITIVITY_SOBOL:
        return OUTPUT_TABLE_WITH_HEADER("Key", "First", "95% CI", "Total", "95% CI");
    case SENSITIVITY_MORRIS:
        return OUTPUT_TABLE_WITH_HEADER("Key", "mu*", "95% CI", "mu", "sigma", "Noise");
    case SENSITIVITY_CORRELATION:
        return OUTPUT_TABLE_WITH_HEADER("Key", "Share", "p", "PRCC", "95% CI");
    case SENSITIVITY_GRID:
        break;
    }
    return OUTPUT_TABLE_WITH_HEADER("Key", "Share", "p");
}

static OutputTable tabulate(const Sensitivity *sensitivity, const MeasureSensitivity *measure)
{
    OutputTable table = start_table(sensitivity->method);
    const int decimals = style_decimals(0, measure->ranked[0].weight / 10);
    for (size_t k = 0; k < sensitivity->keys.count; k++) {
        const KeySensitivity *result = &measure->ranked[k];
        output_table_add_words(&table, sensitivity->keys.items[result->key].axis->name);
        if (sensitivity->method == SENSITIVITY_SOBOL) {
            add_estimate(&table, result->sobol.first, 3);
            add_estimate(&table, result->sobol.total, 3);
        } else if (sensitivity->method == SENSITIVITY_MORRIS) {
            add_estimate(&table, result->morris.mu_star, decimals);
            style_add_fixed(&table, result->morris.mu, decimals);
            style_add_fixed(&table, result->morris.sigma, decimals);
            style_add_fixed(&table, result->morris.noise, decimals);
        } else {
            style_add_fixed(&table, result->main.share, 3);
            style_add_p(&table, result->main.p);
        }
        if (sensitivity->method == SENSITIVITY_CORRELATION)
            add_estimate(&table, result->correlation.r, 2);
    }
    return table;
}

static void present_measure(const Sensitivity *sensitivity, const MeasureSensitivity *measure,
                            Report *report)
{
    for (size_t k = 0; k < sensitivity->keys.count; k++) {
        Quantity quantities[MOST_KEY_QUANTITIES];
        const KeySensitivity *result = &measure->ranked[k];
        report_values(report, measure->name, sensitivity->keys.items[result->key].axis->name,
                      quantities, sensitivity_quantities(sensitivity, result, quantities));
    }
    REPORT_VALUES(report, measure->name, "seed", {"share", measure->seed_share});
    REPORT_VALUES(report, measure->name, "model", {"n", (double)measure->used},
                  {"explained", measure->explained});
    report_heading(report, "%s", column_label_with_name(measure->name, &report->pool));
    report_say(report, "%s", findings_of_measure(sensitivity, measure, &report->pool));
    OutputTable table = tabulate(sensitivity, measure);
    report_table(report, &table);
}

bool sensitivity_report(const SweepFolder *folder, const SweepRequest *request, Report *report,
                        Error *error)
{
    Sensitivity sensitivity = sensitivity_start(&folder->experiment);
    SweepResults results = {0};
    const bool ok =
        (sensitivity_check(&sensitivity, error) || FAIL_AT(error, "%s", folder->path)) &&
        sweep_results_read(&results, folder, request, report, error) &&
        sweep_results_require(&results, folder, error);
    if (ok) {
        sensitivity_analyse(&sensitivity, &results, request->progress, report);
        report_say(report, "%s", findings_overall(&sensitivity, &report->pool));
        report_say(report, "%s", EXPLANATIONS[sensitivity.method]);
        for (size_t m = 0; m < sensitivity.measures.count; m++)
            present_measure(&sensitivity, &sensitivity.measures.items[m], report);
    }
    sweep_results_free(&results);
    sensitivity_free(&sensitivity);
    return ok;
}
