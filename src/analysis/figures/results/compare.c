// A folder of `crowdcluster compare`: the first sample's panels, and the methods' agreement.
#include "analysis/figures/results/kinds.h"
#include "analysis/linkage_study/projection.h"

#include <inttypes.h>

#define COMPONENTS "components.csv"
#define VARIANCE "variance.csv"
#define AGREEMENT "agreement.csv"

static bool read_shares(ResultsFolder *results_folder, PrincipalComponents *components,
                        Error *error)
{
    ResultColumn columns[] = {{"share", .kind = CELLS_ESTIMATES}};
    ResultTable log = LOG_OF(VARIANCE, columns);
    if (!results_folder_read(results_folder, &log, error))
        return false;
    if (log.rows != COMPONENT_COUNT)
        return RESULTS_FOLDER_FAIL(results_folder, VARIANCE, error,
                                   "it has %zu components, and needs %d", log.rows,
                                   COMPONENT_COUNT);
    for (size_t c = 0; c < COMPONENT_COUNT; c++)
        components->shares[c] = columns[0].numbers[c];
    return true;
}

// The projection has its numbers of rows and clusters.
static bool read_projection(ResultsFolder *results_folder, Projection *projection, Error *error)
{
    ResultColumn columns[COUNT_OF(PROJECTION_COLUMNS)];
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        columns[i] = (ResultColumn){PROJECTION_COLUMNS[i],
                                    i < COMPONENT_COUNT ? CELLS_NUMBERS : CELLS_WHOLES, .least = 1,
                                    .most = projection->count};
    ResultTable log = LOG_OF(COMPONENTS, columns);
    if (!results_folder_read(results_folder, &log, error))
        return false;
    if (log.rows != projection->rows)
        return RESULTS_FOLDER_FAIL(results_folder, COMPONENTS, error,
                                   "it has %zu rows, but settings.csv says %u", log.rows,
                                   projection->rows);
    PrincipalComponents *components = &projection->components;
    components->scores =
        pool_adopt(&results_folder->pool, memory_new(log.rows, sizeof *components->scores));
    for (size_t row = 0; row < log.rows; row++) {
        for (size_t c = 0; c < COMPONENT_COUNT; c++)
            components->scores[row][c] = columns[c].numbers[row];
        for (size_t linkage = 0; linkage < LINKAGE_COUNT; linkage++)
            columns[COMPONENT_COUNT + linkage].wholes[row]--;
    }
    for (size_t linkage = 0; linkage < LINKAGE_COUNT; linkage++)
        projection->labels[linkage] = columns[COMPONENT_COUNT + linkage].wholes;
    return read_shares(results_folder, components, error);
}

static bool add_components(ResultsFolder *results_folder, Projection *projection, Error *error)
{
    if (!read_projection(results_folder, projection, error))
        return false;
    Figure figure = {0};
    projection_draw(projection, &figure);
    OutputTable data = projection_tabulate(projection);
    figure_set_add_figure(
        results_folder->figure_set, "components",
        pool_print(&results_folder->pool,
                   "One sample (seed %" PRIu64
                   ") of %u %s, cut into %s by each linkage. The axes are "
                   "its first three principal components on one scale, each with its share of the "
                   "variance.%s",
                   results_folder->first_seed, projection->rows, study_source(results_folder),
                   counted_noun(&results_folder->pool, projection->count, "cluster"),
                   projection->rows > MOST_PROJECTED ? " Only evenly spaced rows are drawn." : ""),
        &figure, &data);
    return true;
}

static bool add_agreement(ResultsFolder *results_folder, Error *error)
{
    ResultColumn columns[] = {{"linkage", CELLS_CHOICES, .choices = LINKAGE_NAMES},
                              {"metric", CELLS_CHOICES, .choices = STORED_DISTANCE_NAMES},
                              {"other_linkage", CELLS_CHOICES, .choices = LINKAGE_NAMES},
                              {"other_metric", CELLS_CHOICES, .choices = STORED_DISTANCE_NAMES},
                              {"n", CELLS_WHOLES, .most = UINT32_MAX},
                              {"ari_mean", .kind = CELLS_ESTIMATES},
                              {"ari_sd", .kind = CELLS_ESTIMATES}};
    ResultTable log = LOG_OF(AGREEMENT, columns);
    if (!results_folder_read(results_folder, &log, error))
        return false;
    OutputTable output_table = log_tabulate(&log);
    figure_set_add_table(
        results_folder->figure_set, "agreement",
        pool_print(&results_folder->pool,
                   "The adjusted Rand index between every two methods, over %s.",
                   counted_noun(&results_folder->pool, results_folder->seed_count, "sample")),
        &output_table);
    return true;
}

bool figures_of_compare(ResultsFolder *results_folder, Error *error)
{
    static const char PANELS[] = "the figure of the principal components";
    Projection projection = {0};
    if (!results_folder_whole(results_folder, "sample", &projection.rows, error) ||
        !results_folder_whole(results_folder, "k", &projection.count, error))
        return false;
    if (projection.count > projection.rows)
        return RESULTS_FOLDER_FAIL(results_folder, "settings.csv", error,
                                   "k is more than the sample's %u rows", projection.rows);
    const bool has_panels = results_folder_holds(results_folder, COMPONENTS, PANELS) &&
                            results_folder_holds(results_folder, VARIANCE, PANELS);
    return (!has_panels || add_components(results_folder, &projection, error)) &&
           figures_of_linkages(results_folder, projection.rows, projection.count, error) &&
           (!results_folder_holds(results_folder, AGREEMENT, "the table of agreement") ||
            add_agreement(results_folder, error));
}
