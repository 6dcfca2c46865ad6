#include "analysis/statistics/request.h"

#include "base/input.h"
#include "io/table/file.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DROPPED_NAMED = 30 };

void request_free(TableRequest *request)
{
    Words *lists[] = {&request->where,        &request->recode,  &request->columns,
                      &request->measures,     &request->skipped, &request->ranks,
                      &request->keys,         &request->between, &request->within,
                      &request->factor_levels};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        free((void *)lists[i]->items);
}

static bool keep_where(Table *table, const char *condition, Error *error)
{
    Pool pool = {0};
    char *name = pool_copy(&pool, condition);
    char *equals = strchr(name, '=');
    size_t column = 0;
    bool ok = equals != NULL ||
              FAIL(error, FAULT_USAGE, "--where '%.60s': write COLUMN=VALUE", condition);
    if (ok) {
        *equals = '\0';
        ok = table_require(table, name, &column, error);
    }
    if (ok) {
        const Labels labels = labels_read(table, column, LABELS_OF_LEVELS, &pool);
        uint32_t label = 0;
        ok = labels_find(&labels, table, column, text_trim_in_place(equals + 1), &label, error);
        if (ok)
            table_keep(table, &labels, label);
    }
    pool_free(&pool);
    return ok;
}

static size_t column_named(const Table *table, const char *name)
{
    size_t column = NO_COLUMN;
    Error is_repeated;
    return table_find(table, name, &column, &is_repeated) ? column : NO_COLUMN;
}

bool table_is_runs(const Table *table)
{
    return column_named(table, "run") != NO_COLUMN && column_named(table, "seed") != NO_COLUMN &&
           column_named(table, "status") != NO_COLUMN &&
           column_named(table, "message") != NO_COLUMN;
}

bool is_swept_key(const char *name)
{
    return strchr(name, '.') != NULL;
}

bool is_size_of_run(const char *name)
{
    return text_same_name(name, "agents") || text_same_name(name, "agent_steps") ||
           text_same_name(name, "simulated_time");
}

static bool chooses_by_status(const TableRequest *request, const Table *table)
{
    Pool pool = {0};
    const size_t status = column_named(table, "status");
    bool chooses = (request->by != NULL && column_named(table, request->by) == status) ||
                   (request->split != NULL && column_named(table, request->split) == status);
    for (size_t i = 0; i < request->where.count; i++) {
        char *condition = pool_copy(&pool, request->where.items[i]);
        chooses |= column_named(table, strsep(&condition, "=")) == status;
    }
    pool_free(&pool);
    return chooses;
}

// The numbers of a run that was cut short are no result.
static bool keep_finished(Table *table, Report *report, Error *error)
{
    Pool pool = {0};
    const Labels labels =
        labels_read(table, column_named(table, "status"), LABELS_OF_LEVELS, &pool);
    uint32_t finished = NO_LABEL;
    for (uint32_t label = 0; label < labels.count; label++) {
        Dropped dropped = {0};
        finished = text_same_name(labels.names[label], "finished") ? label : finished;
        for (size_t row = 0; row < table_rows(table) && label != finished; row++) {
            if (labels.of_row[row] == label)
                dropped_add(&dropped, table->lines.items[row], NULL);
        }
        dropped_report(&dropped, report, "Runs",
                       pool_print(&pool, "with the status %s", labels.names[label]));
    }
    if (finished != NO_LABEL)
        table_keep(table, &labels, finished);
    pool_free(&pool);
    return finished != NO_LABEL || FAIL(error, FAULT_DATA,
                                        "%s: no run has the status finished; to analyse others all "
                                        "the same, choose them, as with --where status=timeout",
                                        table->name);
}

bool request_read(const TableRequest *request, Text *text, Error *error)
{
    return table_file_read(request->file, request->sheet, (size_t)MAX_TABLE_MEBIBYTES * MEBIBYTE,
                           text, error);
}

// A study's tables say in their column `data` which rows come from a rehearsal.
static void caution_if_rehearsed(const Table *table, Report *report)
{
    size_t column = 0;
    Error ambiguous;
    if (!table_find(table, "data", &column, &ambiguous) || column == NO_COLUMN)
        return;
    const char **kinds = table_strings(table, column);
    size_t rehearsed = 0;
    for (size_t row = 0; row < table_rows(table); row++)
        rehearsed += text_same_name(kinds[row], "synthetic");
    free((void *)kinds);
    if (rehearsed == 0)
        return;
    const bool is_all = rehearsed == table_rows(table);
    report->figure.footnote = is_all ? "Synthetic data" : "Partly synthetic data";
    report_caution(report, "%s data are synthetic, and so is all that is made of them.",
                   is_all ? "These" : "Some of these");
}

bool request_parse(const TableRequest *request, const char *text, Table *table, Report *report,
                   Error *error)
{
    bool ok = table_parse(
        table, request->file, text,
        (TableOptions){request->decimal, "--decimal", request->header_line, "--header LINE"},
        error);
    Text notes = {0};
    if (ok)
        table_add_notes(table, &notes);
    report_cautions(report, text_string(&notes));
    text_free(&notes);
    for (size_t i = 0; ok && i < request->where.count; i++)
        ok = keep_where(table, request->where.items[i], error);
    if (ok)
        caution_if_rehearsed(table, report);
    report->is_of_sweep = ok && table_is_runs(table);
    return ok && (!report->is_of_sweep || request->keeps_unfinished ||
                  chooses_by_status(request, table) || keep_finished(table, report, error));
}

bool request_load(const TableRequest *request, Table *table, Report *report, Error *error)
{
    *table = (Table){0};
    PictureFormat format = PICTURE_SVG;
    if (request->plot != NULL && !picture_format(request->plot, &format, error))
        return false;
    const char *const outputs[] = {request->plot, request->output};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        if (outputs[i] != NULL && path_same_file(outputs[i], request->file))
            return FAIL(error, FAULT_USAGE,
                        "%s is the input and will not be overwritten; name another output",
                        outputs[i]);
    }
    Text text;
    if (!request_read(request, &text, error))
        return false;
    const bool ok = request_parse(request, text.bytes, table, report, error);
    text_free(&text);
    return ok;
}

static bool parse_recoding(const char *pair, Recoding *recodings, size_t index, Pool *pool,
                           Error *error)
{
    char *from = pool_copy(pool, pair);
    char *equals = strrchr(from, '=');
    if (equals == NULL)
        return FAIL(error, FAULT_USAGE, "--recode '%.60s': write OLD=NEW, as in 6=2,99=NA", pair);
    *equals = '\0';
    recodings[index] = (Recoding){text_trim_in_place(from), text_trim_in_place(equals + 1)};
    for (size_t i = 0; i < index; i++) {
        if (label_matches(recodings[i].from, recodings[index].from))
            return FAIL(error, FAULT_USAGE, "--recode: '%.60s' is recoded twice",
                        recodings[i].from);
    }
    return true;
}

bool request_recode(const TableRequest *request, Table *table, const bool *is_chosen,
                    Report *report, Error *error)
{
    Pool pool = {0};
    Words pairs = {0};
    for (size_t i = 0; i < request->recode.count; i++)
        words_split(request->recode.items[i], &pairs, &pool);
    Recoding *recodings = POOL_NEW(&pool, Recoding, pairs.count);
    size_t *uses = POOL_NEW(&pool, size_t, pairs.count);
    bool ok = true;
    for (size_t i = 0; ok && i < pairs.count; i++)
        ok = parse_recoding(pairs.items[i], recodings, i, &pool, error);
    for (size_t column = 0; ok && pairs.count > 0 && column < table->column_count; column++) {
        if (is_chosen[column])
            table_recode(table, column, recodings, pairs.count, uses);
    }
    for (size_t i = 0; ok && i < pairs.count; i++) {
        if (uses[i] == 0)
            report_caution(report, "No cell holds '%s', so recoding it changed nothing.",
                           recodings[i].from);
    }
    free((void *)pairs.items);
    pool_free(&pool);
    return ok;
}

static bool run_parts(const Table *table, size_t column, const Labels *labels, PartJob *job,
                      void *context, Report *report, Error *error)
{
    Dropped unlabelled = {0};
    for (size_t row = 0; row < table_rows(table); row++) {
        if (labels->of_row[row] == NO_LABEL)
            dropped_add(&unlabelled, table->lines.items[row], NULL);
    }
    dropped_report(&unlabelled, report, table->columns[column].name, "with no value to split by");
    report_end_part(report);
    Table *parts = table_split(table, labels);
    bool ok = true;
    for (uint32_t i = 0; i < labels->count; i++) {
        Text name = {0};
        text_print(&name, "%s=%s", table->columns[column].name, labels->names[i]);
        report->part = name.bytes;
        ok = ok &&
             (job(&parts[i], context, report, error) || FAIL_AT(error, "where %s", name.bytes));
        report_end_part(report);
        report->part = NULL;
        text_free(&name);
        table_free(&parts[i]);
    }
    free(parts);
    return ok;
}

bool request_each_part(const TableRequest *request, const Table *table, PartJob *job, void *context,
                       Report *report, Error *error)
{
    size_t column = 0;
    if (request->split == NULL)
        return job(table, context, report, error);
    if (!table_require(table, request->split, &column, error))
        return false;
    Pool pool = {0};
    const Labels labels = labels_read(table, column, LABELS_OF_LEVELS, &pool);
    const bool ok = labels.count >= 1 && labels.count <= MAX_PARTS
                        ? run_parts(table, column, &labels, job, context, report, error)
                        : FAIL(error, FAULT_DATA,
                               "%s: the column '%.60s' has %u values; --split takes from 1 to %d",
                               table->name, request->split, labels.count, MAX_PARTS);
    pool_free(&pool);
    return ok;
}

void dropped_add(Dropped *dropped, uint32_t line, const char *name)
{
    if (dropped->count++ >= MOST_DROPPED_NAMED)
        return;
    Text *names = &dropped->names;
    text_print(names, "%s", names->length > 0 ? ", " : "");
    if (name == NULL)
        text_print(names, "line %u", line);
    else if (line == 0)
        text_print(names, "id %s", name);
    else
        text_print(names, "line %u (id %s)", line, name);
}

void dropped_report(Dropped *dropped, Report *report, const char *subject, const char *what)
{
    if (dropped->count > MOST_DROPPED_NAMED)
        text_print(&dropped->names, " and %zu more", dropped->count - MOST_DROPPED_NAMED);
    if (dropped->count > 0)
        report_caution_on(report, subject, "dropped %zu %s: %s.", dropped->count, what,
                          dropped->names.bytes);
    text_free(&dropped->names);
    dropped->count = 0;
}
