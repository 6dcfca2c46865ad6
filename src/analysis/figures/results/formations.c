// A folder of `crowdcluster formations`.
#include "analysis/linkage_study/formations.h"
#include "analysis/figures/results/kinds.h"
#include "analysis/linkage_study/formation_results.h"

#define SUMMARY "summary.csv"

enum { LINKAGE, METRIC, SIZE, WAITING, SIMILARITY, RANDOM, BEST };

// A case starts with a row for each linkage under the cosine.
static bool is_whole_case(const ResultTable *log, size_t first)
{
    const ResultColumn *cells = log->columns;
    bool is_whole = first + LINKAGE_COUNT <= log->rows;
    for (size_t row = first; is_whole && row < first + LINKAGE_COUNT; row++)
        is_whole = cells[LINKAGE].wholes[row] == row - first &&
                   cells[METRIC].wholes[row] == DISTANCE_COSINE &&
                   cells[SIZE].wholes[row] == cells[SIZE].wholes[first] &&
                   cells[WAITING].wholes[row] == cells[WAITING].wholes[first];
    return is_whole;
}

static bool gather_outcomes(ResultsFolder *results_folder, const ResultTable *log,
                            CaseMeansList *outcomes, Error *error)
{
    const ResultColumn *cells = log->columns;
    CaseMeans *items = POOL_NEW(&results_folder->pool, CaseMeans, log->rows);
    size_t count = 0;
    for (size_t row = 0; row < log->rows; row++) {
        if (row > 0 && cells[METRIC].wholes[row] != DISTANCE_COSINE)
            continue;
        if (!is_whole_case(log, row))
            return RESULTS_FOLDER_FAIL(results_folder, SUMMARY, error,
                                       "groups of %u among %u waiting lack a linkage on cosine",
                                       cells[SIZE].wholes[row], cells[WAITING].wholes[row]);
        CaseMeans *outcome = &items[count++];
        outcome->tried = (FormationCase){cells[SIZE].wholes[row], cells[WAITING].wholes[row]};
        outcome->means[RANDOM_GROUP] = cells[RANDOM].numbers[row];
        outcome->means[BEST_GROUP] = cells[BEST].numbers[row];
        for (size_t linkage = 0; linkage < LINKAGE_COUNT; linkage++)
            outcome->means[linkage] = cells[SIMILARITY].numbers[row + linkage];
        row += LINKAGE_COUNT - 1;
    }
    *outcomes = (CaseMeansList){items, count};
    return true;
}

static OutputTable list_outcomes(CaseMeansList outcomes)
{
    OutputTable output_table = OUTPUT_TABLE_WITH_HEADER("size", "waiting", "linkage", "similarity",
                                                        "random", "best", "gain");
    for (const CaseMeans *at = outcomes.items; at < outcomes.items + outcomes.count; at++) {
        const double random = at->means[RANDOM_GROUP];
        const double best = at->means[BEST_GROUP];
        for (size_t linkage = 0; linkage < LINKAGE_COUNT; linkage++) {
            output_table_add_number(&output_table, at->tried.size);
            output_table_add_number(&output_table, at->tried.waiting);
            output_table_add_quantity(&output_table, LINKAGE_NAMES[linkage], at->means[linkage]);
            output_table_add_number(&output_table, random);
            output_table_add_number(&output_table, best);
            output_table_add_number(&output_table, share_gained(at->means[linkage], random, best));
        }
    }
    return output_table;
}

static OutputTable summarise(CaseMeansList outcomes)
{
    OutputTable output_table = OUTPUT_TABLE_WITH_HEADER("size", OUTCOME_MEANS_COLUMNS);
    for (uint32_t size = LEAST_MEMBERS; size <= MAX_MEMBERS; size++) {
        for (const CaseMeans *at = outcomes.items; at < outcomes.items + outcomes.count; at++) {
            if (at->tried.size == size) {
                output_table_add_number(&output_table, size);
                outcome_add_means(at, &output_table);
            }
        }
    }
    return output_table;
}

bool figures_of_formations(ResultsFolder *results_folder, Error *error)
{
    if (!results_folder_holds(results_folder, SUMMARY, "the figure and the summary"))
        return true;
    ResultColumn columns[] = {
        {"linkage", CELLS_CHOICES, .choices = LINKAGE_NAMES},
        {"metric", CELLS_CHOICES, .choices = DISTANCE_NAMES},
        {"size", CELLS_WHOLES, .least = LEAST_MEMBERS, .most = MAX_MEMBERS},
        {"waiting", CELLS_WHOLES, .least = LEAST_MEMBERS, .most = MAX_WAITING},
        {"similarity", .kind = CELLS_NUMBERS},
        {"random", .kind = CELLS_NUMBERS},
        {"best", .kind = CELLS_NUMBERS}};
    ResultTable log = LOG_OF(SUMMARY, columns);
    CaseMeansList outcomes;
    uint32_t trials = 0;
    if (!results_folder_whole(results_folder, "trials", &trials, error) ||
        !results_folder_read(results_folder, &log, error) ||
        !gather_outcomes(results_folder, &log, &outcomes, error))
        return false;
    const char *source = pool_print(
        &results_folder->pool, "Means over %s of %s each, drawn from %s.",
        counted_noun(&results_folder->pool, results_folder->seed_count, "seed"),
        counted_noun(&results_folder->pool, trials, "trial"), study_source(results_folder));
    Figure figure = {0};
    outcomes_draw(outcomes, &figure);
    OutputTable output_table = list_outcomes(outcomes);
    figure_set_add_figure(
        results_folder->figure_set, "formations",
        pool_print(&results_folder->pool,
                   "How alike a group's members are when each linkage picks them from "
                   "those waiting, beside a random group and the best one; and how far "
                   "each linkage gets from the first to the second. %s",
                   source),
        &figure, &output_table);
    output_table = summarise(outcomes);
    figure_set_add_table(
        results_folder->figure_set, "summary",
        pool_print(&results_folder->pool, "The cosine similarity of a group's members. %s", source),
        &output_table);
    return true;
}
