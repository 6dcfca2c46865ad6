// A comparison as tables: for each run, for each method, and for each pair of methods.
#include "analysis/linkage_study/comparison.h"
#include "analysis/statistics/apa_style.h"

const char *comparison_value_name(size_t value, Pool *pool)
{
    return value < SCORE_COUNT ? SCORE_NAMES[value]
                               : pool_print(pool, "size%zu", value - SCORE_COUNT + 1);
}

static void add_runs(const void *context, size_t seed, OutputTable *rows)
{
    const MethodComparison *comparison = context;
    const LinkageStudy *study = &comparison->study;
    const size_t last = run_length(comparison) - 1;
    for (uint32_t m = 0; m < study->method_count; m++) {
        const char *name =
            pool_print(&rows->pool, "%s_%s", LINKAGE_NAMES[study->methods[m].linkage],
                       distance_name(study->methods[m].distance));
        for (uint32_t count = comparison->counts.low; count <= comparison->counts.high; count++) {
            const double *run = comparison_run(comparison, seed, m, count);
            study_add_seed(study, seed, rows);
            style_add_method(rows, study->methods[m]);
            for (size_t value = 0; value < last; value++)
                output_table_add_number(rows, run[value]);
            output_table_add_words(rows, name);
            output_table_add_number(rows, count);
            if (study->data.classes != NULL)
                output_table_add_number(rows, run[last]);
        }
    }
}

static bool write_runs(MethodComparison *comparison, Error *error)
{
    OutputTable header = OUTPUT_TABLE_WITH_HEADER("seed", "linkage", "metric");
    for (size_t value = 0; value + 1 < run_length(comparison); value++)
        output_table_add_words(&header, comparison_value_name(value, &header.pool));
    output_table_add_words(&header, "method");
    output_table_add_words(&header, "k");
    if (comparison->study.data.classes != NULL)
        output_table_add_words(&header, "adjusted_rand");
    header.columns = header.cells.count;
    return output_table_write_parts(&header, add_runs, comparison, comparison->study.seeds.count,
                                    results_path(&comparison->study.results, "runs.csv"), error);
}

static void add_moments(OutputTable *output_table, Moments moments)
{
    output_table_add_number(output_table, moments.n);
    output_table_add_number(output_table, moments.mean);
    output_table_add_number(output_table, moments.sd);
}

static OutputTable summarise(const MethodComparison *comparison)
{
    OutputTable output_table =
        OUTPUT_TABLE_WITH_HEADER("linkage", "metric", "measure", "n", "mean", "sd");
    for (uint32_t m = 0; m < comparison->study.method_count; m++) {
        for (size_t value = 0; value < agreement_with(comparison, 0); value++) {
            style_add_method(&output_table, comparison->study.methods[m]);
            output_table_add_words(&output_table, comparison_value_name(value, &output_table.pool));
            add_moments(&output_table, comparison_moments(comparison, m, value));
        }
    }
    return output_table;
}

static OutputTable list_agreements(const MethodComparison *comparison)
{
    const LinkageStudy *study = &comparison->study;
    OutputTable output_table = OUTPUT_TABLE_WITH_HEADER("linkage", "metric", "other_linkage",
                                                        "other_metric", "n", "ari_mean", "ari_sd");
    for (uint32_t m = 0; m < study->method_count; m++) {
        for (uint32_t other = m + 1; other < study->method_count; other++) {
            style_add_method(&output_table, study->methods[m]);
            style_add_method(&output_table, study->methods[other]);
            add_moments(&output_table,
                        comparison_moments(comparison, m, agreement_with(comparison, other)));
        }
    }
    return output_table;
}

static const char *mean_sizes(const MethodComparison *comparison, uint32_t method, Pool *pool)
{
    enum { MOST_SHOWN = 6 };
    Text sizes = {0};
    for (uint32_t cluster = 0; cluster < comparison->count && cluster < MOST_SHOWN; cluster++)
        text_print(&sizes, "%s%.0f", cluster > 0 ? " " : "",
                   comparison_moments(comparison, method, SCORE_COUNT + cluster).mean);
    text_print(&sizes, "%s", comparison->count > MOST_SHOWN ? " ..." : "");
    return pool_adopt(pool, sizes.bytes);
}

static void show_means(const MethodComparison *comparison, Report *report)
{
    static const ClusterScore SHOWN[] = {SCORE_BALANCE,    SCORE_SILHOUETTE,
                                         SCORE_COPHENETIC, SCORE_WITHIN_SIMILARITY,
                                         SCORE_STABILITY,  SCORE_ARI_WITH_PAPER};
    const LinkageStudy *study = &comparison->study;
    OutputTable output_table =
        OUTPUT_TABLE_WITH_HEADER("linkage", "metric", "sizes", "largest (SD)", "balance",
                                 "silhouette", "cophenetic", "similarity", "stability", "ARI");
    Pool *pool = &output_table.pool;
    for (uint32_t m = 0; m < study->method_count; m++) {
        const Moments largest = comparison_moments(comparison, m, SCORE_LARGEST_SHARE);
        style_add_method(&output_table, study->methods[m]);
        output_table_add_words(&output_table, mean_sizes(comparison, m, pool));
        output_table_add_figures(&output_table,
                                 pool_print(pool, "%s (%s)", style_fixed(largest.mean, 3).text,
                                            style_fixed(largest.sd, 3).text));
        for (size_t i = 0; i < COUNT_OF(SHOWN); i++)
            output_table_add_figures(
                &output_table,
                style_fixed(comparison_moments(comparison, m, SHOWN[i]).mean, 3).text);
    }
    report_heading(report, "Means over %ju samples of %u, cut into %u clusters",
                   (uintmax_t)study->seeds.count, comparison->sample, comparison->count);
    report_table(report, &output_table);
    if (study->data.holds_distances) {
        report_say(report, "ARI is the agreement with complete linkage.");
        return;
    }
    report_say(report,
               "Similarity is the cosine within clusters, against %.3f by chance. ARI is the "
               "agreement with "
               "complete linkage on cosine.",
               comparison_moments(comparison, 0, SCORE_CHANCE_SIMILARITY).mean);
}

bool comparison_write(MethodComparison *comparison, Report *report, Error *error)
{
    ResultsWriter *results = &comparison->study.results;
    if (report->format == FORMAT_CSV)
        report->values = summarise(comparison);
    show_means(comparison, report);
    OutputTable summary = summarise(comparison);
    if (!output_table_write(&summary, results_path(results, "summary.csv"), error))
        return false;
    OutputTable candidates = candidates_tabulate(&comparison->study, &comparison->candidates);
    if (!output_table_write(&candidates, results_path(results, "candidates.csv"), error))
        return false;
    OutputTable agreements = list_agreements(comparison);
    return output_table_write(&agreements, results_path(results, "agreement.csv"), error) &&
           write_runs(comparison, error);
}
