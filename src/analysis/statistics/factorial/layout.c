#include "analysis/statistics/factorial/layout.h"

#include "analysis/statistics/factorial/gaps.h"
#include "analysis/statistics/factorial/runs.h"
#include "base/maths.h"
#include "math/stats/decimal.h"

#include <stdlib.h>
#include <string.h>

static void drop_unlabelled(FactorialLayout *layout, const Labels *labels, const char *name,
                            Report *report)
{
    Dropped dropped = {0};
    for (size_t row = 0; row < table_rows(layout->table); row++) {
        if (layout->is_used[row] && labels->of_row[row] == NO_LABEL) {
            dropped_add(&dropped, layout->table->lines.items[row], NULL);
            layout->is_used[row] = false;
        }
    }
    dropped_report(&dropped, report, name, "with no value");
}

static bool assign_cells(FactorialLayout *layout, Error *error)
{
    const FactorCrossing *crossing = &layout->factors.crossing;
    const size_t rows = table_rows(layout->table);
    // With more cells than rows some are empty, and it is enough to look at the first of them.
    size_t cells = 1;
    for (size_t f = 0; f < crossing->count; f++)
        cells = min_size(cells * crossing->levels[f], rows + ROSTER_NAMES);
    bool *is_filled = POOL_NEW(&layout->pool, bool, cells + 1);
    layout->cell_of = POOL_NEW(&layout->pool, uint32_t, rows);
    for (size_t row = 0; row < rows; row++) {
        size_t cell = layout->is_used[row] ? 0 : cells;
        for (size_t f = 0; f < crossing->count; f++)
            cell = min_size(
                cell * crossing->levels[f] + layout->factors.items[f].levels.of_row[row], cells);
        layout->cell_of[row] = (uint32_t)cell;
        is_filled[cell] = true;
    }
    if (!gaps_check(&layout->factors, crossing_all(crossing), is_filled, cells,
                    layout->unfinished > 0 ? "no run finished" : "there is no row", error)) {
        error_append(error,
                     "%s. Every combination of levels needs data: leave out a factor, or choose "
                     "rows with --levels or --where",
                     cells == rows + ROSTER_NAMES ? ", at least" : "");
        gaps_name_lone_level(&layout->factors, layout->table, error);
        return FAIL_AT(error, "%s", layout->table->name);
    }
    layout->groups = crossing_cells(crossing, crossing_between(crossing));
    layout->conditions = crossing_cells(crossing, crossing_within(crossing));
    return true;
}

static uint32_t group_of_row(const FactorialLayout *layout, size_t row)
{
    return (uint32_t)(layout->cell_of[row] / layout->conditions);
}

static bool refuse_two_groups(FactorialLayout *layout, size_t first, size_t row, Error *error)
{
    const CrossedFactors *factors = &layout->factors;
    const FactorSet between = crossing_between(&factors->crossing);
    const Table *table = layout->table;
    return FAIL(error, FAULT_DATA,
                "%s: %s '%.60s' is in two groups, %.200s on line %u and %.200s on line %u. Correct "
                "the row, give different people different ids, or name the factor with --within "
                "if everyone had all its levels",
                table->name, layout->person, layout->ids.names[layout->ids.of_row[row]],
                factors_cell_name(factors, between, group_of_row(layout, first), &layout->pool),
                table->lines.items[first],
                factors_cell_name(factors, between, group_of_row(layout, row), &layout->pool),
                table->lines.items[row]);
}

// Each id's rows, as a list that runs from `firsts` through `nexts` to NO_LABEL.
typedef struct {
    uint32_t *firsts, *nexts;
} RowChains;

static RowChains chain_rows(const FactorialLayout *layout, Pool *pool)
{
    const size_t rows = table_rows(layout->table);
    const RowChains chains = {POOL_NEW(pool, uint32_t, layout->ids.count),
                              POOL_NEW(pool, uint32_t, rows)};
    memset(chains.firsts, 0xff, layout->ids.count * sizeof *chains.firsts);
    for (uint32_t row = (uint32_t)rows; row-- > 0;) {
        if (layout->is_used[row]) {
            chains.nexts[row] = chains.firsts[layout->ids.of_row[row]];
            chains.firsts[layout->ids.of_row[row]] = row;
        }
    }
    return chains;
}

typedef struct {
    RowChains chains;
    uint32_t *last_id; // by condition: 1 more than the id that last had a row in it
    Roster incomplete;
    size_t repeats;
    uint32_t first_repeat; // a row
    Pool pool;
} PeopleMatcher;

static void name_incomplete(const FactorialLayout *layout, PeopleMatcher *matcher, uint32_t id,
                            size_t present)
{
    size_t lacking = 0;
    while (matcher->last_id[lacking] == id + 1)
        lacking++;
    Text *names = &matcher->incomplete.names;
    text_print(names, "%s %s lacks %s", layout->person, layout->ids.names[id],
               factors_cell_name(&layout->factors, crossing_within(&layout->factors.crossing),
                                 lacking, &matcher->pool));
    if (present + 1 < layout->conditions)
        text_print(names, " and %zu more", layout->conditions - present - 1);
}

static bool match_person(FactorialLayout *layout, PeopleMatcher *matcher, uint32_t id, Error *error)
{
    const uint32_t first = matcher->chains.firsts[id];
    size_t present = 0;
    for (uint32_t row = first; row != NO_LABEL; row = matcher->chains.nexts[row]) {
        if (group_of_row(layout, row) != group_of_row(layout, first))
            return refuse_two_groups(layout, first, row, error);
        uint32_t *last = &matcher->last_id[layout->cell_of[row] % layout->conditions];
        if (*last != id + 1)
            present++;
        else if (matcher->repeats++ == 0)
            matcher->first_repeat = row;
        *last = id + 1;
    }
    const bool is_complete = first != NO_LABEL && present == layout->conditions;
    for (uint32_t row = first; row != NO_LABEL; row = matcher->chains.nexts[row]) {
        layout->is_used[row] = is_complete;
        layout->person_of[row] = (uint32_t)layout->count;
    }
    if (is_complete)
        layout->group_of[layout->count++] = group_of_row(layout, first);
    else if (layout->conditions > 1 && roster_add(&matcher->incomplete))
        name_incomplete(layout, matcher, id, present);
    return true;
}

static bool match_people(FactorialLayout *layout, Report *report, Error *error)
{
    PeopleMatcher matcher = {0};
    matcher.chains = chain_rows(layout, &matcher.pool);
    matcher.last_id = POOL_NEW(&matcher.pool, uint32_t, layout->conditions);
    bool ok = true;
    for (uint32_t id = 0; ok && id < layout->ids.count; id++)
        ok = match_person(layout, &matcher, id, error);
    const char *names = roster_close(&matcher.incomplete, &matcher.pool);
    layout->incomplete = matcher.incomplete.count;
    if (ok && layout->incomplete > 0)
        report_caution(report, "Dropped %zu %s without a %s in every condition: %s.",
                       layout->incomplete, layout->incomplete > 1 ? layout->people : layout->person,
                       table_is_runs(layout->table) ? "finished run" : "row", names);
    if (ok && matcher.repeats > 0)
        report_caution(report,
                       "Several rows for one %s and cell are averaged: %zu %s an earlier one, "
                       "the first on line %u (%s %s).",
                       layout->person, matcher.repeats,
                       matcher.repeats > 1 ? "rows repeat" : "row repeats",
                       layout->table->lines.items[matcher.first_repeat], layout->person,
                       layout->ids.names[layout->ids.of_row[matcher.first_repeat]]);
    pool_free(&matcher.pool);
    return ok;
}

static void take_rows_as_people(FactorialLayout *layout)
{
    for (uint32_t row = 0; row < table_rows(layout->table); row++) {
        layout->person_of[row] = (uint32_t)layout->count;
        if (layout->is_used[row])
            layout->group_of[layout->count++] = layout->cell_of[row];
    }
}

static bool check_groups(const FactorialLayout *layout, const uint32_t *group_of, size_t people,
                         Error *error)
{
    Pool pool = {0};
    bool *is_filled = POOL_NEW(&pool, bool, layout->groups);
    for (size_t person = 0; person < people; person++)
        is_filled[group_of[person]] = true;
    bool ok = layout->groups == 1 ||
              gaps_check(&layout->factors, crossing_between(&layout->factors.crossing), is_filled,
                         layout->groups, "nobody has a value in every condition", error);
    if (ok && people <= layout->groups && layout->groups > 1)
        ok = FAIL(error, FAULT_DATA,
                  "each group has only one %s, which leaves nothing to estimate the error from; "
                  "add data, or leave out a factor",
                  layout->person);
    else if (ok && people <= layout->groups)
        ok = FAIL(error, FAULT_DATA,
                  "%s %s has a value in every condition, and a test needs at least two",
                  people == 0 ? "no" : "only one", layout->person);
    pool_free(&pool);
    return ok;
}

static bool check_people(const FactorialLayout *layout, Error *error)
{
    if (check_groups(layout, layout->group_of, layout->count, error))
        return true;
    if (layout->incomplete > 0)
        error_append(error, "; if the levels of a factor had different %s, name it with --between",
                     layout->people);
    else if (table_is_runs(layout->table) && layout->groups == 1)
        error_append(error, "; add seeds to the sweep, as with --set sweep.seeds=1:20");
    return FAIL_AT(error, "%s", layout->table->name);
}

bool layout_arrange(FactorialLayout *layout, const Table *table, const TableRequest *request,
                    Report *report, Error *error)
{
    *layout = (FactorialLayout){.table = table, .person = "person", .people = "people"};
    const size_t rows = table_rows(table);
    CrossedFactors *factors = &layout->factors;
    layout->is_used = memset(POOL_NEW(&layout->pool, bool, rows), true, rows * sizeof(bool));
    layout->person_of = POOL_NEW(&layout->pool, uint32_t, rows);
    layout->group_of = POOL_NEW(&layout->pool, uint32_t, rows);
    if (!factors_choose(factors, table, request, &layout->pool, report, error))
        return false;
    const bool is_shortened = table_is_runs(table) && report->format != FORMAT_CSV;
    layout->shown = is_shortened ? factors_shortened(factors) : *factors;
    const bool has_ids = factors->id != NO_COLUMN;
    if (table_is_runs(table)) {
        layout->person = has_ids ? "seed" : "run";
        layout->people = has_ids ? "seeds" : "runs";
        if (!runs_choose(table, request, layout->is_used, &layout->unfinished, report, error))
            return false;
    } else if (request->counted != NULL) {
        return FAIL(error, FAULT_USAGE, "--include is for a sweep's runs, and %s is not one",
                    table->name);
    }
    for (size_t f = 0; f < factors->crossing.count; f++)
        drop_unlabelled(layout, &factors->items[f].levels, factors->items[f].name, report);
    if (has_ids) {
        layout->ids = labels_read(table, factors->id, LABELS_OF_PEOPLE, &layout->pool);
        drop_unlabelled(layout, &layout->ids, table->columns[factors->id].name, report);
    }
    if (!assign_cells(layout, error))
        return false;
    if (!has_ids)
        take_rows_as_people(layout);
    return (!has_ids || match_people(layout, report, error)) && check_people(layout, error);
}

// The mean of each person's rows in each condition, less the origin; NAN if none has a value.
static double *average_rows(const FactorialLayout *layout, const double *cells, double origin,
                            bool *is_filled, Pool *pool)
{
    const size_t places = layout->count * layout->conditions;
    double *values = POOL_NEW(pool, double, places);
    uint32_t *counts = NEW(uint32_t, places);
    for (size_t row = 0; row < table_rows(layout->table); row++) {
        if (!layout->is_used[row] || isnan(cells[row]))
            continue;
        const size_t place =
            layout->person_of[row] * layout->conditions + layout->cell_of[row] % layout->conditions;
        values[place] += (decimal_subtract(cells[row], origin) - values[place]) / ++counts[place];
        is_filled[layout->cell_of[row]] = true;
    }
    for (size_t place = 0; place < places; place++)
        values[place] = counts[place] > 0 ? values[place] : NAN;
    free(counts);
    return values;
}

// Names each row without a value, and says whether its person went with it.
static void caution_missing(const FactorialLayout *layout, const char *measure, const double *cells,
                            const bool *is_kept, Report *report)
{
    Pool pool = {0};
    Roster people = {0};
    Dropped rows = {0};
    bool *is_named = POOL_NEW(&pool, bool, layout->count);
    for (size_t row = 0; row < table_rows(layout->table); row++) {
        if (!layout->is_used[row] || !isnan(cells[row]))
            continue;
        const uint32_t person = layout->person_of[row];
        const char *id = layout->ids.count > 0 ? layout->ids.names[layout->ids.of_row[row]] : NULL;
        if (is_kept[person] || layout->conditions == 1)
            dropped_add(&rows, layout->table->lines.items[row], id);
        else if (!is_named[person] && roster_add(&people))
            text_print(&people.names, "%s %s at %s", layout->person, id,
                       factors_cell_name(&layout->factors,
                                         crossing_within(&layout->factors.crossing),
                                         layout->cell_of[row] % layout->conditions, &pool));
        is_named[person] = true;
    }
    dropped_report(&rows, report, measure, "with a missing value");
    if (people.count > 0)
        report_caution_on(report, measure, "dropped %zu %s with a missing value: %s.", people.count,
                          people.count > 1 ? layout->people : layout->person,
                          roster_close(&people, &pool));
    pool_free(&pool);
}

bool layout_take(const FactorialLayout *layout, const char *measure, const double *cells,
                 FactorialData *data, Pool *pool, Report *report, Error *error)
{
    const size_t width = layout->conditions;
    *data = (FactorialData){layout->factors.crossing, .origin = NAN};
    for (size_t row = 0; row < table_rows(layout->table) && isnan(data->origin); row++)
        data->origin = cells[row];
    if (isnan(data->origin))
        return FAIL(error, FAULT_DATA, "there are no values");
    bool *is_filled = POOL_NEW(pool, bool, layout->groups *width);
    double *values = average_rows(layout, cells, data->origin, is_filled, pool);
    if (!gaps_check(&layout->factors, crossing_all(&data->crossing), is_filled,
                    layout->groups * width, "there is no value", error))
        return false;
    uint32_t *group_of = POOL_NEW(pool, uint32_t, layout->count);
    bool *is_kept = POOL_NEW(pool, bool, layout->count);
    for (size_t person = 0; person < layout->count; person++) {
        is_kept[person] = true;
        for (size_t c = 0; c < width; c++)
            is_kept[person] &= !isnan(values[person * width + c]);
        if (!is_kept[person])
            continue;
        memmove(&values[data->people * width], &values[person * width], width * sizeof *values);
        group_of[data->people++] = layout->group_of[person];
    }
    data->values = values;
    data->group_of = group_of;
    caution_missing(layout, measure, cells, is_kept, report);
    return check_groups(layout, group_of, data->people, error);
}
