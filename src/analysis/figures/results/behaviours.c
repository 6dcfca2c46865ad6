// A folder of `affectopt behaviours`: its table and its best scene.
#include "analysis/figures/results/kinds.h"
#include "analysis/figures/results/searches.h"
#include "analysis/optimiser_runs/scene_bars.h"
#include "analysis/optimiser_runs/scenes.h"

#include <string.h>

#define BEST "best.csv"

enum { NAME, AFFECT };

typedef struct {
    ResultsFolder *results_folder;
    SceneBars bars;
    bool is_placeholder;
    const char *caveat;
    BehaviourTable scene; // empty if the folder lacks it
} SceneResults;

static bool read_behaviours(ResultsFolder *results_folder, const char *name, uint32_t most,
                            BehaviourTable *behaviours, Error *error)
{
    ResultColumn columns[] = {{.name = "behaviour"}, {"affect", .kind = CELLS_NUMBERS}};
    ResultTable log = LOG_OF(name, columns);
    if (!results_folder_read(results_folder, &log, error))
        return false;
    if (log.rows > most)
        return RESULTS_FOLDER_FAIL(results_folder, name, error, "%zu rows are over the limit of %u",
                                   log.rows, most);
    RatedBehaviour *rows = POOL_NEW(&results_folder->pool, RatedBehaviour, log.rows);
    for (size_t row = 0; row < log.rows; row++) {
        rows[row] = (RatedBehaviour){columns[NAME].words[row], columns[AFFECT].numbers[row]};
        if (rows[row].affect < 0 || rows[row].affect > 1)
            return RESULTS_FOLDER_FAIL(results_folder, name, error,
                                       "the affect of '%.60s' is not from 0 to 1", rows[row].name);
    }
    *behaviours = (BehaviourTable){rows, (uint32_t)log.rows};
    return true;
}

static bool read_scene(SceneResults *cast, Error *error)
{
    uint32_t characters = 0;
    return results_folder_whole(cast->results_folder, "characters", &characters, error) &&
           read_behaviours(cast->results_folder, BEST, MAX_CHARACTERS, &cast->scene, error) &&
           (cast->scene.count == characters ||
            RESULTS_FOLDER_FAIL(cast->results_folder, BEST, error,
                                "it has %u characters, but settings.csv says %u", cast->scene.count,
                                characters));
}

static bool count_uses(const SceneResults *cast, BehaviourTable table, uint32_t *counts,
                       Error *error)
{
    for (const RatedBehaviour *used = cast->scene.rows; used < cast->scene.rows + cast->scene.count;
         used++) {
        uint32_t row = 0;
        while (row < table.count && (table.rows[row].affect != used->affect ||
                                     strcmp(table.rows[row].name, used->name) != 0))
            row++;
        if (row == table.count)
            return RESULTS_FOLDER_FAIL(cast->results_folder, SCENE_KEPT_TABLE, error,
                                       "it lacks '%.60s' with the affect that " BEST " gives it",
                                       used->name);
        counts[row]++;
    }
    return true;
}

// A picture is passed on without its caption.
static const char *title_of(const SceneResults *cast, const char *title)
{
    return pool_print(&cast->results_folder->pool, "%s%s", title,
                      cast->is_placeholder ? " (placeholder)" : "");
}

static bool add_table(const SceneResults *cast, Error *error)
{
    ResultsFolder *results_folder = cast->results_folder;
    BehaviourTable table;
    if (!read_behaviours(results_folder, SCENE_KEPT_TABLE, MAX_BEHAVIOURS, &table, error))
        return false;
    uint32_t *counts = POOL_NEW(&results_folder->pool, uint32_t, table.count);
    if (!count_uses(cast, table, counts, error))
        return false;
    OutputTable data = OUTPUT_TABLE_WITH_HEADER("behaviour", "affect", "characters");
    for (uint32_t row = 0; row < table.count; row++) {
        output_table_add_quantity(&data, table.rows[row].name, table.rows[row].affect);
        output_table_add_number(&data, counts[row]);
    }
    Figure figure = {0};
    scene_bars_add_table(&figure, cast->bars, title_of(cast, "Table"), table, counts);
    scene_bars_add_legend(&figure);
    figure_set_add_figure(
        results_folder->figure_set, "behaviours",
        pool_print(&results_folder->pool,
                   "The table's %s by negative affect, with the target of %g. Those "
                   "in colour are in the best scene of %s of each method.%s",
                   counted_noun(&results_folder->pool, table.count, "behaviour"), cast->bars.target,
                   counted_noun(&results_folder->pool, results_folder->seed_count, "run"),
                   cast->caveat),
        &figure, &data);
    return true;
}

static void add_scene(const SceneResults *cast)
{
    ResultsFolder *results_folder = cast->results_folder;
    OutputTable data = scene_tabulate(cast->scene);
    double sum = 0;
    for (uint32_t character = 0; character < cast->scene.count; character++)
        sum += cast->scene.rows[character].affect;
    Figure figure = {0};
    scene_bars_add_scene(&figure, cast->bars, title_of(cast, "Best scene"), cast->scene);
    scene_bars_add_legend(&figure);
    figure_set_add_figure(
        results_folder->figure_set, "scene",
        pool_print(&results_folder->pool,
                   "The scene with the lowest cost, from %s of each method: %s with a "
                   "mean affect of %.3f, for a target of %g.%s",
                   counted_noun(&results_folder->pool, results_folder->seed_count, "run"),
                   counted_noun(&results_folder->pool, cast->scene.count, "character"),
                   sum / cast->scene.count, cast->bars.target, cast->caveat),
        &figure, &data);
}

bool figures_of_behaviours(ResultsFolder *results_folder, Error *error)
{
    SceneResults cast = {results_folder, .bars = {.wants_names = true}};
    OptimiserResults searches = {SYNTHESIS_METHODS, SCENE_QUANTITIES,
                                 SYNTHESIS_METHODS[SYNTHESIS_EXACT], .optimum = NAN};
    const char *table = NULL;
    const char *optimum = NULL;
    if (!results_folder_words(results_folder, "table", &table, error) ||
        !results_folder_number(results_folder, "target", &cast.bars.target, error) ||
        !results_folder_words(results_folder, "optimum", &optimum, error) ||
        (!table_is_missing(optimum) &&
         !results_folder_number(results_folder, "optimum", &searches.optimum, error)))
        return false;
    cast.is_placeholder = strcmp(table, PLACEHOLDER_SETTING) == 0;
    cast.caveat = searches.caveat =
        cast.is_placeholder ? " The affects are assumed, and are not the paper's ratings." : "";
    if (results_folder_holds(results_folder, BEST, "the figures of the table and the scene")) {
        if (!read_scene(&cast, error) ||
            (results_folder_holds(results_folder, SCENE_KEPT_TABLE, "the figure of the table") &&
             !add_table(&cast, error)))
            return false;
        add_scene(&cast);
    }
    if (!figures_of_searches(results_folder, &searches, error))
        return false;
    if (cast.is_placeholder)
        text_print(&results_folder->figure_set->notes, PLACEHOLDER_NOTE "\n");
    return true;
}
