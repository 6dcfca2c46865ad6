#include "analysis/statistics/column_roles.h"

#include "analysis/statistics/column_kinds.h"
#include "base/suggest.h"
#include "io/table/numerals.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    ColumnRoles *choice;
    const Analysis *analysis;
    const TableRequest *request;
    Table *table;
    Report *report;
    Error *error;
} ColumnSelector;

static bool find_optional(const Table *table, const char *name, size_t *column, Error *error)
{
    *column = NO_COLUMN;
    return name == NULL || table_require(table, name, column, error);
}

static bool is_id_name(const char *name)
{
    return *name == '\0' || text_same_name(name, "id") || text_same_name(name, "participant") ||
           text_same_name(name, "subject");
}

// The columns of runs.csv that say which run it was and how long, swept keys among them.
static bool is_bookkeeping(const char *name)
{
    static const char *const NAMES[] = {"run", "seed", "status", "state_hash", "message"};
    bool is_named = is_swept_key(name) || is_size_of_run(name);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        is_named |= text_same_name(name, NAMES[i]);
    return is_named;
}

static void add_source(ColumnRoles *choice, const char *name, size_t column)
{
    MeasureColumns source = {.name = name};
    LIST_PUSH(source.columns, column);
    LIST_PUSH(choice->sources, source);
}

static bool add_wide_source(const ColumnSelector *chooser, const char *list)
{
    ColumnRoles *choice = chooser->choice;
    Words names = {0};
    words_split(list, &names, &choice->pool);
    pool_adopt(&choice->pool, (void *)names.items);
    if (names.count < 2 || names.count > (chooser->analysis->takes_two ? 2 : MAX_FACTOR_LEVELS))
        return FAIL(chooser->error, FAULT_USAGE,
                    "--columns '%.100s': name %s columns, with commas between; give the option "
                    "again for another measure",
                    list, chooser->analysis->takes_two ? "two" : "from 2 to 200");
    LIST_PUSH(choice->sources, (MeasureColumns){0});
    MeasureColumns *source = &choice->sources.items[choice->sources.count - 1];
    for (size_t i = 0; i < names.count; i++) {
        size_t column = 0;
        if (!table_require(chooser->table, names.items[i], &column, chooser->error))
            return false;
        for (size_t k = 0; k < i; k++) {
            if (source->columns.items[k] == column)
                return FAIL(chooser->error, FAULT_USAGE, "--columns names '%.60s' twice",
                            names.items[i]);
        }
        LIST_PUSH(source->columns, column);
    }
    Text name = {0};
    for (size_t i = 0; i < names.count; i++)
        text_print(&name, "%s%s",
                   i == 0                         ? ""
                   : chooser->analysis->takes_two ? " - "
                                                  : " / ",
                   chooser->table->columns[source->columns.items[i]].name);
    source->name = pool_adopt(&choice->pool, name.bytes);
    return true;
}

static bool add_named_measures(const ColumnSelector *chooser, const char *list)
{
    ColumnRoles *choice = chooser->choice;
    Words names = {0};
    words_split(list, &names, &choice->pool);
    pool_adopt(&choice->pool, (void *)names.items);
    for (size_t i = 0; i < names.count; i++) {
        size_t column = 0;
        if (!table_require(chooser->table, names.items[i], &column, chooser->error))
            return false;
        for (size_t k = 0; k < choice->sources.count; k++) {
            if (choice->sources.items[k].columns.items[0] == column)
                return FAIL(chooser->error, FAULT_USAGE, "--measure names '%.60s' twice",
                            names.items[i]);
        }
        add_source(choice, chooser->table->columns[column].name, column);
    }
    return true;
}

// Of a study's trials.csv.
static bool is_trial_number(const Table *table, size_t column)
{
    return column + 2 == table->column_count && column >= 3 &&
           strcmp(table->columns[0].name, "participant") == 0 &&
           strcmp(table->columns[column].name, "trial") == 0 &&
           strcmp(table->columns[column + 1].name, "data") == 0;
}

// The columns that name people, groups or parts are no measures.
static bool *find_candidates(const ColumnSelector *chooser)
{
    const Table *table = chooser->table;
    const TableRequest *request = chooser->request;
    Pool *pool = &chooser->choice->pool;
    bool *is_candidate = POOL_NEW(pool, bool, table->column_count);
    const bool is_runs = table_is_runs(table);
    for (size_t c = 0; c < table->column_count; c++)
        is_candidate[c] = c != chooser->choice->by && c != chooser->choice->id &&
                          !is_id_name(table->columns[c].name) && !is_trial_number(table, c) &&
                          !(is_runs && is_bookkeeping(table->columns[c].name));
    for (size_t i = 0; i <= request->where.count; i++) {
        char *name = pool_copy(pool, i < request->where.count ? request->where.items[i]
                                     : request->split != NULL ? request->split
                                                              : "");
        size_t column = NO_COLUMN;
        Error reported_elsewhere;
        if (table_find(table, i < request->where.count ? strsep(&name, "=") : name, &column,
                       &reported_elsewhere) &&
            column != NO_COLUMN)
            is_candidate[column] = false;
    }
    return is_candidate;
}

static bool skip_columns(const ColumnSelector *chooser, bool *is_candidate)
{
    Words names = {0};
    for (size_t i = 0; i < chooser->request->skipped.count; i++)
        words_split(chooser->request->skipped.items[i], &names, &chooser->choice->pool);
    pool_adopt(&chooser->choice->pool, (void *)names.items);
    for (size_t i = 0; i < names.count; i++) {
        size_t column = 0;
        if (!table_require(chooser->table, names.items[i], &column, chooser->error))
            return false;
        is_candidate[column] = false;
    }
    return true;
}

// They would otherwise be tested, and enlarge the family of Holm's correction.
static void skip_survey_bookkeeping(const ColumnSelector *chooser, bool *is_candidate)
{
    const Table *table = chooser->table;
    const bool *is_beside = columns_beside_answers(table, &chooser->choice->pool);
    Text names = {0};
    for (size_t c = 0; c < table->column_count; c++) {
        if (is_candidate[c] && is_beside[c]) {
            text_print(&names, "%s'%.60s'", names.length > 0 ? ", " : "", table->columns[c].name);
            is_candidate[c] = false;
        }
    }
    if (names.length > 0)
        report_caution(chooser->report,
                       "Not analysed, as ids or a survey tool's bookkeeping: %s. To analyse one, "
                       "name it with --measure.",
                       names.bytes);
    text_free(&names);
}

// A column that is at least half numbers is a measure, so that a slip in it is an error and not
// ignored.
static bool add_numeric_measures(const ColumnSelector *chooser, const bool *is_candidate)
{
    const Table *table = chooser->table;
    for (size_t c = 0; c < table->column_count; c++) {
        size_t numbers = 0;
        size_t words = 0;
        const char *cell = table->columns[c].cells.bytes;
        for (size_t row = 0;
             is_candidate[c] && row < table_rows(table) && 2 * numbers < table_rows(table);
             row++, cell += strlen(cell) + 1) {
            if (numeral_is_number(cell))
                numbers++;
            else
                words += !table_is_missing(cell);
        }
        if (is_candidate[c] && table->columns[c].choices == CHOICES_CERTAIN)
            report_caution(chooser->report,
                           "%s: not analysed, because it looks like lists of ticked choices. If "
                           "its commas are decimal marks, give --decimal comma.",
                           table->columns[c].name);
        else if (numbers > 0 && numbers >= words)
            add_source(chooser->choice, table->columns[c].name, c);
        else if (numbers > 0)
            report_caution(chooser->report,
                           "%s: not analysed, because it holds more words than numbers.",
                           table->columns[c].name);
    }
    return chooser->choice->sources.count > 0 ||
           FAIL(chooser->error, FAULT_DATA,
                "%s: no column of numbers is left to analyse; name one with --measure, or turn "
                "words into numbers with --recode",
                table->name);
}

static bool add_sources(const ColumnSelector *chooser)
{
    const TableRequest *request = chooser->request;
    ColumnRoles *choice = chooser->choice;
    if (request->columns.count == 0 && request->measures.count == 0) {
        bool *is_candidate = find_candidates(chooser);
        if (!skip_columns(chooser, is_candidate))
            return false;
        skip_survey_bookkeeping(chooser, is_candidate);
        return request_recode(request, chooser->table, is_candidate, chooser->report,
                              chooser->error) &&
               add_numeric_measures(chooser, is_candidate);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < request->columns.count; i++)
        ok = add_wide_source(chooser, request->columns.items[i]);
    for (size_t i = 0; ok && i < request->measures.count; i++)
        ok = add_named_measures(chooser, request->measures.items[i]);
    bool *is_chosen = POOL_NEW(&choice->pool, bool, chooser->table->column_count);
    for (size_t s = 0; s < choice->sources.count; s++) {
        for (size_t k = 0; k < choice->sources.items[s].columns.count; k++)
            is_chosen[choice->sources.items[s].columns.items[k]] = true;
    }
    return ok &&
           request_recode(request, chooser->table, is_chosen, chooser->report, chooser->error);
}

// A wide measure goes by the name of any of its columns.
static bool mark_ranked(const ColumnSelector *chooser, const char *name)
{
    Suggestion suggestion = {.typed = name};
    bool is_found = false;
    for (size_t s = 0; s < chooser->choice->sources.count; s++) {
        MeasureColumns *source = &chooser->choice->sources.items[s];
        for (size_t k = 0; k < source->columns.count; k++) {
            const char *column = chooser->table->columns[source->columns.items[k]].name;
            suggestion_offer(&suggestion, column);
            if (text_same_name(name, column) || text_same_name(name, "all"))
                is_found = source->by_ranks = true;
        }
    }
    if (!is_found) {
        error_set(chooser->error, FAULT_DATA, "--ranks: '%.60s' is not among the measures", name);
        suggestion_append(&suggestion, chooser->error);
    }
    return is_found;
}

bool choose_columns(ColumnRoles *choice, const Analysis *analysis, const TableRequest *request,
                    Table *table, Report *report, Error *error)
{
    *choice = (ColumnRoles){.is_wide = request->columns.count > 0};
    const ColumnSelector chooser = {choice, analysis, request, table, report, error};
    if (!find_optional(table, request->by, &choice->by, error) ||
        !find_optional(table, request->id, &choice->id, error))
        return false;
    // A column named id serves to name dropped rows.
    for (size_t c = 0; request->id == NULL && c < table->column_count; c++)
        choice->id = text_same_name(table->columns[c].name, "id") ? c : choice->id;
    Words ranked = {0};
    for (size_t i = 0; i < request->ranks.count; i++)
        words_split(request->ranks.items[i], &ranked, &choice->pool);
    bool ok = add_sources(&chooser);
    for (size_t i = 0; ok && i < ranked.count; i++)
        ok = mark_ranked(&chooser, ranked.items[i]);
    free((void *)ranked.items);
    return ok;
}

void choice_free(ColumnRoles *choice)
{
    for (size_t i = 0; i < choice->sources.count; i++)
        free(choice->sources.items[i].columns.items);
    free(choice->sources.items);
    pool_free(&choice->pool);
    *choice = (ColumnRoles){0};
}
