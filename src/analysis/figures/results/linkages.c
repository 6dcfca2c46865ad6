// The means of `crowdcluster compare`: cluster sizes and scores, by linkage and metric.
#include "analysis/figures/results/kinds.h"
#include "analysis/linkage_study/comparison.h"
#include "analysis/linkage_study/dendrogram.h"
#include "analysis/linkage_study/projection.h"
#include "analysis/statistics/apa_style.h"

#include <string.h>

#define SUMMARY "summary.csv"

enum { LINKAGE, METRIC, MEASURE, SAMPLES, MEAN, SD };

static const struct {
    ClusterScore score;
    const char *label;
} SHOWN[] = {{SCORE_LARGEST_SHARE, "Largest cluster (share)"},
             {SCORE_BALANCE, "Balance (0 to 1)"},
             {SCORE_SILHOUETTE, "Silhouette"},
             {SCORE_COPHENETIC, "Cophenetic correlation"},
             {SCORE_WITHIN_SIMILARITY, "Cosine within clusters"},
             {SCORE_STABILITY, "Stability (adj. Rand)"}};

// From the linkage's place, so that the metrics stand side by side.
static const double DODGES[DISTANCE_GIVEN + 1] = {-0.255, -0.085, 0.085, 0.255, 0};

// Each method has a block of rows: its scores, and then its clusters' sizes.
typedef struct {
    ResultsFolder *results_folder;
    ResultTable log;
    size_t block, methods;
    uint32_t clusters;
    const char *samples; // in words
} LinkageMeans;

static ClusterMethod method_at(const LinkageMeans *means, size_t row)
{
    return (ClusterMethod){means->log.columns[LINKAGE].wholes[row],
                           means->log.columns[METRIC].wholes[row]};
}

static bool check_blocks(const LinkageMeans *means, Error *error)
{
    ResultsFolder *results_folder = means->results_folder;
    const char *const *measures = means->log.columns[MEASURE].words;
    for (size_t row = 0; row < means->log.rows; row++) {
        const size_t value = row % means->block;
        const char *name = comparison_value_name(value, &results_folder->pool);
        const ClusterMethod method = method_at(means, row - value);
        if (strcmp(measures[row], name) != 0 || method_at(means, row).linkage != method.linkage ||
            method_at(means, row).distance != method.distance)
            return RESULTS_FOLDER_FAIL(
                results_folder, SUMMARY, error, "row %zu should be the %s of %s, %s", row + 1, name,
                LINKAGE_NAMES[method.linkage], distance_name(method.distance));
    }
    return (means->log.rows % means->block == 0 && means->methods <= MAX_METHODS) ||
           RESULTS_FOLDER_FAIL(results_folder, SUMMARY, error,
                               "it does not have %zu rows for each method", means->block);
}

static void add_data_row(const LinkageMeans *means, size_t row, OutputTable *data)
{
    style_add_method(data, method_at(means, row));
    output_table_add_words(data, means->log.columns[MEASURE].words[row]);
    for (size_t column = SAMPLES; column <= SD; column++)
        output_table_add_number(data, means->log.columns[column].numbers[row]);
}

static OutputTable start_data(void)
{
    return OUTPUT_TABLE_WITH_HEADER("linkage", "metric", "measure", "n", "mean", "sd");
}

// From the top, linkage by linkage, with a gap between them.
static Tics place_methods(const LinkageMeans *means, Span *span, Pool *pool)
{
    Tic *tics = POOL_NEW(pool, Tic, means->methods);
    double place = 0;
    for (Linkage linkage = LINKAGE_SINGLE; linkage <= LINKAGE_WARD; linkage++) {
        for (size_t m = 0; m < means->methods; m++) {
            const ClusterMethod method = method_at(means, m * means->block);
            if (method.linkage == linkage)
                tics[m] = (Tic){place--, pool_print(pool, "%s, %s", LINKAGE_NAMES[linkage],
                                                    distance_name(method.distance))};
        }
        place -= 0.5;
    }
    *span = (Span){place + 0.8, 0.7};
    return (Tics){tics, means->methods};
}

static void add_sizes(const LinkageMeans *means, uint32_t rows)
{
    Figure figure = {0};
    Panel frame = {.x_label = "Mean size (rows)",
                   .x_span = {0, rows},
                   .height = 0.8 + 0.17 * (double)means->methods};
    frame.y_tics = place_methods(means, &frame.y_span, &figure.pool);
    Panel *panel = figure_add_panel(&figure, frame);
    OutputTable data = start_data();
    for (size_t m = 0; m < means->methods; m++) {
        const double place = frame.y_tics.items[m].at;
        MarkPosition bar = {0, place - 0.4, 0, place + 0.4};
        for (uint32_t cluster = 0; cluster < means->clusters; cluster++) {
            const size_t row = m * means->block + SCORE_COUNT + cluster;
            bar.x = bar.x2;
            bar.x2 += means->log.columns[MEAN].numbers[row];
            panel_add(panel, MARK_BARS, cluster_colour(cluster), bar);
            add_data_row(means, row, &data);
        }
    }
    clusters_add_legend(&figure, MARK_BARS, means->clusters);
    figure_set_add_figure(
        means->results_folder->figure_set, "sizes",
        pool_print(&figure.pool,
                   "The clusters' mean sizes, largest first, by linkage and metric, "
                   "over %s.",
                   means->samples),
        &figure, &data);
}

static void add_scores(const LinkageMeans *means)
{
    Figure figure = {.most_columns = 2};
    OutputTable data = start_data();
    bool is_shown[DISTANCE_GIVEN + 1] = {false};
    for (size_t i = 0; i < COUNT_OF(SHOWN); i++) {
        if (SHOWN[i].score == SCORE_WITHIN_SIMILARITY &&
            method_at(means, 0).distance == DISTANCE_GIVEN)
            continue;
        Panel *panel = figure_add_panel(&figure, (Panel){.x_label = "Linkage",
                                                         .y_label = SHOWN[i].label,
                                                         .categories = LINKAGE_NAMES,
                                                         .category_count = LINKAGE_COUNT,
                                                         .height = 2.2});
        for (size_t row = SHOWN[i].score; row < means->log.rows; row += means->block) {
            const ClusterMethod method = method_at(means, row);
            const double x = DODGES[method.distance] + (method.linkage + 1);
            const double mean = means->log.columns[MEAN].numbers[row];
            const double sd = means->log.columns[SD].numbers[row];
            panel_add(panel, MARK_LINES, method.distance,
                      (MarkPosition){x, mean - sd, x, mean + sd});
            panel_add(panel, MARK_BOLD_DOTS, method.distance, (MarkPosition){x, mean, 0, 0});
            is_shown[method.distance] = true;
            add_data_row(means, row, &data);
        }
    }
    for (Distance distance = 0; distance <= DISTANCE_GIVEN; distance++) {
        if (is_shown[distance])
            figure_add_legend(&figure, MARK_BOLD_DOTS, distance, distance_name(distance));
    }
    figure_set_add_figure(
        means->results_folder->figure_set, "scores",
        pool_print(&figure.pool,
                   "Scores by linkage and metric: the mean and one SD each way, over "
                   "%s. Silhouette and cophenetic correlation can reward a collapsed "
                   "tree, so read them beside the largest cluster.",
                   means->samples),
        &figure, &data);
}

static void add_summary(const LinkageMeans *means)
{
    OutputTable output_table = OUTPUT_TABLE_WITH_HEADER("linkage", "metric");
    for (size_t i = 0; i < COUNT_OF(SHOWN); i++, output_table.columns++)
        output_table_add_words(&output_table, SCORE_NAMES[SHOWN[i].score]);
    for (size_t first = 0; first < means->log.rows; first += means->block) {
        style_add_method(&output_table, method_at(means, first));
        for (size_t i = 0; i < COUNT_OF(SHOWN); i++) {
            const size_t row = first + SHOWN[i].score;
            output_table_add_figures(
                &output_table,
                pool_print(&output_table.pool, "%s (%s)",
                           style_fixed(means->log.columns[MEAN].numbers[row], 3).text,
                           style_fixed(means->log.columns[SD].numbers[row], 3).text));
        }
    }
    figure_set_add_table(
        means->results_folder->figure_set, "summary",
        pool_print(&output_table.pool, "Mean (SD) of the scores over %s.", means->samples),
        &output_table);
}

bool figures_of_linkages(ResultsFolder *results_folder, uint32_t rows, uint32_t clusters,
                         Error *error)
{
    if (!results_folder_holds(results_folder, SUMMARY, "the sizes, the scores and the summary"))
        return true;
    ResultColumn columns[] = {{"linkage", CELLS_CHOICES, .choices = LINKAGE_NAMES},
                              {"metric", CELLS_CHOICES, .choices = STORED_DISTANCE_NAMES},
                              {.name = "measure"},
                              {"n", CELLS_WHOLES, .most = UINT32_MAX},
                              {"mean", .kind = CELLS_ESTIMATES},
                              {"sd", .kind = CELLS_ESTIMATES}};
    LinkageMeans means = {results_folder, LOG_OF(SUMMARY, columns), (size_t)SCORE_COUNT + clusters,
                          .clusters = clusters};
    if (!results_folder_read(results_folder, &means.log, error))
        return false;
    means.methods = means.log.rows / means.block;
    if (!check_blocks(&means, error))
        return false;
    means.samples = pool_print(
        &results_folder->pool, "%s of %u %s, each cut into %s",
        counted_noun(&results_folder->pool, columns[SAMPLES].wholes[0], "sample"), rows,
        study_source(results_folder), counted_noun(&results_folder->pool, clusters, "cluster"));
    add_sizes(&means, rows);
    add_scores(&means);
    add_summary(&means);
    return true;
}
