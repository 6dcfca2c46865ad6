// A calibration's results as tables.
#include "base/number.h"
#include "experiment/calibration/results.h"

const char *calibration_bound(const Calibration *calibration, size_t key)
{
    const double near = 0.01;
    const double share =
        fitted_key_share(&calibration->request->keys.items[key], calibration->values[key]);
    return share < near ? "low" : share > 1 - near ? "high" : "";
}

const char *calibration_partners(const Calibration *calibration, size_t key, const char *gap,
                                 Pool *pool)
{
    const KeyFinding *finding = &calibration->findings[key];
    const char *names = "";
    for (size_t i = 0; i < finding->partner_count; i++)
        names = pool_print(pool, "%s%s%s", names, i > 0 ? gap : "",
                           calibration->request->keys.items[finding->partners[i]].name);
    return names;
}

static void add_pair(OutputTable *table, const char *prefix, const char *name, double before,
                     double after)
{
    output_table_add_quantity(table, pool_print(&table->pool, "%s%s_before", prefix, name), before);
    output_table_add_quantity(table, pool_print(&table->pool, "%s%s_after", prefix, name), after);
}

OutputTable calibration_summary(const Calibration *calibration)
{
    static const char *const PREFIXES[SET_COUNT] = {"", "fresh_", "test_", "test_fresh_"};
    const FittedKeys keys = calibration->request->keys;
    OutputTable table = OUTPUT_TABLE_WITH_HEADER("quantity", "value");
    output_table_add_quantity(&table, "evaluations", (double)calibration->search.trials.count);
    for (ScoredSet set = 0; set < SET_COUNT; set++) {
        const FitScore before = calibration->before[set];
        const FitScore after = calibration->after[set];
        add_pair(&table, PREFIXES[set], "error", before.mean_error, after.mean_error);
        add_pair(&table, PREFIXES[set], "worst_error", before.worst_error, after.worst_error);
        if (set < SET_TEST && calibration->fitted.criteria != NULL)
            add_pair(&table, PREFIXES[set], "missed_checks", before.missed_checks,
                     after.missed_checks);
    }
    const char *undetermined = "";
    for (size_t k = 0; k < keys.count; k++) {
        output_table_add_quantity(&table, keys.items[k].name, calibration->values[k]);
        if (calibration->findings[k].verdict != VERDICT_DETERMINED)
            undetermined = pool_print(&table.pool, "%s%s%s", undetermined,
                                      *undetermined != '\0' ? " " : "", keys.items[k].name);
    }
    output_table_add_words(&table, "undetermined");
    output_table_add_words(&table, undetermined);
    return table;
}

static void add_percentage(OutputTable *table, double share)
{
    output_table_add_figures(table, isnan(share) ? "undefined"
                                                 : pool_print(&table->pool, "%.1f%%", 100 * share));
}

static void add_labels(OutputTable *table, const char *what, const char *seeds)
{
    output_table_add_words(table, what);
    output_table_add_words(table, seeds);
}

OutputTable calibration_score_table(const Calibration *calibration)
{
    OutputTable table = OUTPUT_TABLE_WITH_HEADER("measure", "seeds", "before", "after");
    Text seeds[2] = {0};
    seeds_print(&calibration->request->seeds, &seeds[0]);
    seeds_print(&calibration->fresh_seeds, &seeds[1]);
    text_print(&seeds[1], " (fresh)");
    const ScoredSet end = calibration->test.recordings.count > 0 ? SET_COUNT : SET_TEST;
    for (ScoredSet set = 0; set < end; set++) {
        add_labels(&table,
                   set < SET_TEST ? "mean error, fitted recordings" : "mean error, test recordings",
                   seeds[set % 2].bytes);
        add_percentage(&table, calibration->before[set].mean_error);
        add_percentage(&table, calibration->after[set].mean_error);
    }
    for (ScoredSet set = SET_FITTED_FRESH; set < end; set += 2) {
        add_labels(&table,
                   set < SET_TEST ? "worst error, fitted recordings"
                                  : "worst error, test recordings",
                   seeds[1].bytes);
        add_percentage(&table, calibration->before[set].worst_error);
        add_percentage(&table, calibration->after[set].worst_error);
    }
    const size_t checks = calibration->fitted.targets.count - calibration->fitted.first_check;
    for (ScoredSet set = 0; calibration->fitted.criteria != NULL && set < SET_TEST; set++) {
        add_labels(&table, pool_print(&table.pool, "checks missed, of %zu", checks),
                   seeds[set].bytes);
        output_table_add_number(&table, calibration->before[set].missed_checks);
        output_table_add_number(&table, calibration->after[set].missed_checks);
    }
    text_free(&seeds[0]);
    text_free(&seeds[1]);
    return table;
}

OutputTable calibration_key_table(const Calibration *calibration)
{
    OutputTable table =
        OUTPUT_TABLE_WITH_HEADER("key", "range", "start", "fitted", "uncertainty", "verdict");
    for (size_t k = 0; k < calibration->request->keys.count; k++) {
        const FittedKey *key = &calibration->request->keys.items[k];
        const KeyFinding *finding = &calibration->findings[k];
        const char *bound = calibration_bound(calibration, k);
        output_table_add_whole(&table, key->name);
        output_table_add_whole(&table,
                               pool_print(&table.pool, "%s to %s", number_rounded(key->low).text,
                                          number_rounded(key->high).text));
        output_table_add_figures(&table, number_exact(calibration->start[k]).text);
        output_table_add_figures(&table, number_exact(calibration->values[k]).text);
        output_table_add_figures(&table, isnan(finding->uncertainty)
                                             ? ""
                                             : number_significant(finding->uncertainty, 2).text);
        output_table_add_words(&table, pool_print(&table.pool,
                                                  *bound != '\0' ? "%s, at the %s end" : "%s%s",
                                                  KEY_VERDICT_NAMES[finding->verdict], bound));
    }
    return table;
}
