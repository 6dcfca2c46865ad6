#include "models/audience/timeline.h"

#include "base/suggest.h"
#include "base/ticks.h"
#include "engine/behaviours/timeline.h"
#include "models/audience/values.h"

#include <stdlib.h>

typedef struct {
    const Table *table;
    const Attitudes *attitudes;
    FieldValues fields[TIMELINE_FIELDS];
    const MemberIndex *member_index;
    BehaviourParameter *parameters; // by row, like `values`
    double *values;
    Pool scratch;
    Error *error;
} TimelineReader;

static bool fail_at(const TimelineReader *reader, size_t row, size_t field)
{
    return table_fail_at(reader->table, row, reader->fields[field].column, reader->error);
}

static bool read_parameter(TimelineReader *reader, size_t row)
{
    const char *name = field_words(&reader->fields[TIMELINE_WHAT], row);
    // Like an attitude, a cue for the behaviours has a word for its value.
    reader->parameters[row] = SET_ATTITUDE;
    if (timeline_row_kind(reader->fields, row) != ROW_OF_MODEL ||
        parameter_find(name, &reader->parameters[row]))
        return true;
    Suggestion suggestion = {.typed = name};
    error_set(reader->error, FAULT_DATA, "'%.60s' is not one of", name);
    for (BehaviourParameter parameter = 0; parameter < PARAMETER_COUNT; parameter++) {
        suggestion_offer(&suggestion, PARAMETER_NAMES[parameter]);
        error_append(reader->error, "%s %s", parameter > 0 ? "," : "", PARAMETER_NAMES[parameter]);
    }
    error_append(reader->error, ", cue, rule, note");
    suggestion_append(&suggestion, reader->error);
    return fail_at(reader, row, TIMELINE_WHAT);
}

static bool read_cue(const TimelineReader *reader, size_t row, double dt, Cue *cue)
{
    const double time = reader->fields[TIMELINE_TIME].numbers[row];
    const double seconds = field_number_or(&reader->fields[TIMELINE_SECONDS], row, 0);
    const char *word = field_words(&reader->fields[TIMELINE_VALUE], row);
    *cue = (Cue){.time = time,
                 .tick = (uint32_t)fmax(seconds_to_ticks(time, dt, TICK_AT_OR_AFTER), 0),
                 .ticks = (uint32_t)seconds_to_ticks(seconds, dt, TICK_NEAREST),
                 .line = reader->table->lines.items[row],
                 .parameter = reader->parameters[row],
                 .value = reader->values[row]};
    if (!who_parse(reader->member_index, field_words(&reader->fields[TIMELINE_WHO], row), &cue->who,
                   reader->error))
        return fail_at(reader, row, TIMELINE_WHO);
    if (table_is_missing(word)) {
        error_set(reader->error, FAULT_DATA, "the value is missing; say what %s becomes",
                  PARAMETER_NAMES[cue->parameter]);
        return fail_at(reader, row, TIMELINE_VALUE);
    }
    if (cue->parameter != SET_ATTITUDE)
        return true;
    uint32_t index = 0;
    if (!attitudes_find(reader->attitudes, word, &index, reader->error))
        return fail_at(reader, row, TIMELINE_VALUE);
    cue->value = index;
    return true;
}

static int order_cues(const void *left, const void *right)
{
    const Cue *a = left;
    const Cue *b = right;
    if (a->time != b->time)
        return a->time > b->time ? 1 : -1;
    return (a->line > b->line) - (a->line < b->line);
}

// Fills `cues`, which has room for every row, with those that are the audience's.
static bool read_cues(TimelineReader *reader, double dt, Cue *cues, size_t *count, Text *notes)
{
    const size_t rows = table_rows(reader->table);
    reader->parameters = POOL_NEW(&reader->scratch, BehaviourParameter, rows);
    reader->values = POOL_NEW(&reader->scratch, double, rows);
    bool ok =
        timeline_fields_read(reader->table, reader->fields, &reader->scratch, notes, reader->error);
    for (size_t row = 0; ok && row < rows; row++)
        ok = read_parameter(reader, row);
    ok = ok && values_read(reader->table, reader->fields[TIMELINE_VALUE].column, reader->parameters,
                           reader->values, reader->error);
    for (size_t row = 0; ok && row < rows; row++) {
        if (timeline_row_kind(reader->fields, row) == ROW_OF_MODEL)
            ok = read_cue(reader, row, dt, &cues[(*count)++]);
    }
    return ok;
}

static bool read_timeline(TimelineReader *reader, Scenario *scenario, Timeline *timeline)
{
    const size_t rows = table_rows(reader->table);
    timeline->cues = POOL_NEW(&scenario->pool, Cue, rows);
    if (!read_cues(reader, scenario->run.dt, timeline->cues, &timeline->count, &scenario->notes))
        return false;
    qsort(timeline->cues, timeline->count, sizeof(Cue), order_cues);
    size_t late = 0;
    for (size_t row = 0; row < rows; row++)
        late += reader->fields[TIMELINE_TIME].numbers[row] > scenario->run.duration;
    if (late > 0)
        text_print(&scenario->notes, "%s: %zu of the cues come after run.duration, %g s\n",
                   reader->table->name, late, scenario->run.duration);
    return true;
}

bool timeline_prepare(Scenario *scenario, const Attitudes *attitudes, const Seating *seating,
                      Timeline *timeline, Error *error)
{
    const AudienceSettings *settings = scenario->model_settings;
    if (settings->timeline != NULL || scenario->visitor_settings.live)
        timeline->member_index = member_index_create(&scenario->people, seating, &scenario->pool);
    if (settings->timeline == NULL)
        return true;
    Table table;
    TimelineReader reader = {&table, attitudes, .member_index = &timeline->member_index,
                             .error = error};
    const bool ok =
        scenario_table(scenario, "audience.timeline", settings->timeline, &table, error) &&
        read_timeline(&reader, scenario, timeline);
    pool_free(&reader.scratch);
    table_free(&table);
    return ok;
}

bool timeline_read_live(const Timeline *timeline, const Attitudes *attitudes, double dt,
                        const Table *table, const void **by_row, Pool *pool, Error *error)
{
    TimelineReader reader = {table, attitudes, .member_index = &timeline->member_index,
                             .error = error};
    Cue *cues = POOL_NEW(pool, Cue, table_rows(table));
    size_t count = 0;
    Text unread_columns = {0};
    const bool ok = read_cues(&reader, dt, cues, &count, &unread_columns);
    for (size_t row = 0; ok && row < table_rows(table); row++)
        by_row[row] = timeline_row_kind(reader.fields, row) == ROW_OF_MODEL ? cues++ : NULL;
    text_free(&unread_columns);
    pool_free(&reader.scratch);
    return ok;
}
