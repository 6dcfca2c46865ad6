// A folder of `affectopt place`: the rooms before and after.
#include "analysis/figures/results/kinds.h"
#include "analysis/figures/results/searches.h"
#include "analysis/optimiser_runs/place.h"
#include "analysis/optimiser_runs/place_plan.h"
#include "base/input.h"

#define BEST "best.csv"

static bool read_input(ResultsFolder *results_folder, PlaceInput input, Placement *placement,
                       Error *error)
{
    const char *path = results_folder_path(results_folder, PLACE_KEPT_NAMES[input]);
    Text text;
    if (!input_read_text(path, (size_t)MAX_PLACE_MEBIBYTES * MEBIBYTE, &text, error))
        return false;
    Text already_told = {0};
    const bool ok =
        input == PLACE_PEOPLE
            ? person_list_parse(&placement->person_list, path, text_string(&text),
                                &results_folder->pool, &already_told, error)
            : room_parse(input == PLACE_FROM ? &placement->from : &placement->to, path,
                         text_string(&text), &results_folder->pool, &already_told, error);
    text_free(&already_told);
    text_free(&text);
    return ok;
}

// Relative to the new room's origin.
static bool read_stances(ResultsFolder *results_folder, const Placement *placement, Stance *stances,
                         Error *error)
{
    enum { ID, X, Y, HEADING };
    ResultColumn columns[] = {{.name = "id"},
                              {"x", .kind = CELLS_NUMBERS},
                              {"y", .kind = CELLS_NUMBERS},
                              {"heading", .kind = CELLS_NUMBERS}};
    ResultTable log = LOG_OF(BEST, columns);
    if (!results_folder_read(results_folder, &log, error))
        return false;
    const PersonList *party = &placement->person_list;
    if (log.rows != party->count)
        return RESULTS_FOLDER_FAIL(results_folder, BEST, error, "it has %zu people, but %s has %u",
                                   log.rows, PLACE_KEPT_NAMES[PLACE_PEOPLE], party->count);
    for (size_t row = 0; row < log.rows; row++) {
        if (!text_same_name(columns[ID].words[row], results_folder_as_typed(party->items[row].id)))
            return RESULTS_FOLDER_FAIL(
                results_folder, BEST, error, "it has '%.60s' where %s has '%.60s'",
                columns[ID].words[row], PLACE_KEPT_NAMES[PLACE_PEOPLE], party->items[row].id);
        const Point at = {columns[X].numbers[row], columns[Y].numbers[row]};
        stances[row] = (Stance){point_minus(at, placement->to.origin),
                                degrees_wrapped(columns[HEADING].numbers[row])};
    }
    return true;
}

static void add_person(OutputTable *output_table, const char *room, const Person *person,
                       Stance stance)
{
    output_table_add_words(output_table, room);
    place_add_person(output_table, person, stance);
}

static OutputTable list_people(const Placement *placement, const Stance *stances)
{
    const PersonList *party = &placement->person_list;
    OutputTable output_table = OUTPUT_TABLE_WITH_HEADER("room", PERSON_COLUMNS);
    for (uint32_t i = 0; i < party->count; i++)
        add_person(&output_table, "before", &party->items[i], party->items[i].stance);
    for (uint32_t i = 0; i < party->count; i++)
        add_person(
            &output_table, "after", &party->items[i],
            (Stance){point_step(placement->to.origin, stances[i].at, 1), stances[i].heading});
    return output_table;
}

static bool add_rooms(ResultsFolder *results_folder, Error *error)
{
    Placement placement = {0};
    for (PlaceInput input = PLACE_PEOPLE; input < PLACE_INPUT_COUNT; input++) {
        if (!read_input(results_folder, input, &placement, error))
            return false;
    }
    Stance *stances = POOL_NEW(&results_folder->pool, Stance, placement.person_list.count);
    Text already_told = {0};
    const bool ok = read_stances(results_folder, &placement, stances, error) &&
                    placement_prepare(&placement, &results_folder->pool, &already_told, error);
    text_free(&already_told);
    if (!ok)
        return false;
    const PartyActivity activity = activity_of(&placement, &results_folder->pool);
    Figure figure = {.most_columns = 2};
    place_draw_plans(&activity, stances, &figure);
    OutputTable data = list_people(&placement, stances);
    figure_set_add_figure(
        results_folder->figure_set, "rooms",
        pool_print(&results_folder->pool,
                   "A party of %u in the old room, and its arrangement with the lowest "
                   "cost in the new one, from %s of each method, or of activity if it was run. "
                   "Colour gives the "
                   "posture and an arrow the heading; furniture is grey. A solid line joins a "
                   "pair, and a dashed one leads to what someone faces. Each room has "
                   "its own scale.",
                   placement.person_list.count,
                   counted_noun(&results_folder->pool, results_folder->seed_count, "run")),
        &figure, &data);
    return true;
}

bool figures_of_place(ResultsFolder *results_folder, Error *error)
{
    static const char ROOMS[] = "the figure of the rooms";
    const bool has_activity = results_folder_find(results_folder, PLACE_ACTIVITY_SETTING) != NULL;
    const OptimiserResults searches = {PLACE_METHOD_NAMES,
                                       has_activity ? PLACE_QUANTITIES : PLACE_FIRST_QUANTITIES,
                                       .incomparable = "activity",
                                       .tally = "inadmissible",
                                       .tally_label = "Inadmissible (people)",
                                       .optimum = NAN,
                                       .caveat = ""};
    bool has_rooms = results_folder_holds(results_folder, BEST, ROOMS);
    for (size_t input = 0; has_rooms && input < PLACE_INPUT_COUNT; input++)
        has_rooms = results_folder_holds(results_folder, PLACE_KEPT_NAMES[input], ROOMS);
    return (!has_rooms || add_rooms(results_folder, error)) &&
           figures_of_searches(results_folder, &searches, error);
}
