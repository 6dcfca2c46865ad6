#include "analysis/statistics/factorial/runs.h"

#include "experiment/runs_text.h"
#include "experiment/sampling.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_RUNS_NAMED = 12 };

// Without a run of every point, the table does not show what was swept.
static bool has_every_point(const Experiment *experiment, const Text *rows, Pool *pool)
{
    bool *is_seen = POOL_NEW(pool, bool, experiment->points);
    uint64_t seen = 0;
    for (const char *end = strchr(rows->bytes, '\n'); end != NULL; end = strchr(end + 1, '\n')) {
        char *rest = NULL;
        const uint64_t point = strtoull(end + 1, &rest, 10) % experiment->points;
        if (rest > end + 1 && !is_seen[point]) {
            is_seen[point] = true;
            seen++;
        }
    }
    return seen == experiment->points;
}

static bool check_progress(const SweepFolder *folder, const Text *rows, Pool *pool, Report *report,
                           Error *error)
{
    const Experiment *experiment = &folder->experiment;
    const uint64_t runs = experiment_runs(experiment);
    const uint64_t done = runs_text_count(rows);
    if (done >= runs)
        return true;
    const char *words = pool_print(
        pool,
        "is unfinished: %" PRIu64 " of its %" PRIu64 " runs are missing. To finish it, run: "
        "crowdrun sweep %s -o %s",
        runs - done, runs, shell_quoted(folder_file(folder, EXPERIMENT_FILE, pool), pool),
        shell_quoted(folder->path, pool));
    if (done <= experiment->points || !has_every_point(experiment, rows, pool))
        return FAIL(error, FAULT_INCOMPLETE, "%s: too few runs for a test, as the sweep %s",
                    folder->path, words);
    report_caution(report, "The sweep %s", words);
    return true;
}

static bool check_crossed(const SweepFolder *folder, Pool *pool, Error *error)
{
    const SweepDesign design = folder->experiment.sampling.design;
    return design == SWEEP_CROSSING ||
           FAIL(error, FAULT_DATA,
                "%s samples its keys (design = %s), so they have no levels to compare. To see "
                "which matter, run: statsreport sensitivity %s",
                folder->path, SWEEP_DESIGN_NAMES[design], shell_quoted(folder->path, pool));
}

bool runs_load_folder(const TableRequest *request, Table *table, Report *report, Error *error)
{
    *table = (Table){0};
    SweepFolder folder;
    Pool pool = {0};
    Text rows = {0};
    TableRequest of_runs = *request;
    of_runs.decimal = DECIMAL_POINT;
    of_runs.header_line = 1;
    const bool ok = folder_open(&folder, request->file, error) &&
                    check_crossed(&folder, &pool, error) &&
                    runs_text_read(&folder, &rows, &pool, error) &&
                    check_progress(&folder, &rows, &pool, report, error) &&
                    request_parse(&of_runs, rows.bytes, table, report, error);
    text_free(&rows);
    pool_free(&pool);
    folder_close(&folder);
    return ok;
}

static bool read_counted(const TableRequest *request, Words *counted, Pool *pool, Error *error)
{
    if (request->counted != NULL)
        words_split(request->counted, counted, pool);
    bool ok = true;
    for (size_t i = 0; ok && i < counted->count; i++)
        ok = text_same_name(counted->items[i], "timeout") ||
             text_same_name(counted->items[i], "stalled") ||
             FAIL(error, FAULT_USAGE, "--include '%.60s' is not one of timeout, stalled",
                  counted->items[i]);
    LIST_PUSH(*counted, "finished");
    for (size_t i = 0; i < request->where.count; i++) {
        char *value = pool_copy(pool, request->where.items[i]);
        if (text_same_name(strsep(&value, "="), "status") && value != NULL)
            LIST_PUSH(*counted, value);
    }
    pool_adopt(pool, (void *)counted->items);
    return ok;
}

// Returns how many there are.
static size_t name_runs(const Table *table, const Labels *statuses, uint32_t status,
                        const char *const *numbers, Text *names)
{
    size_t count = 0;
    for (size_t row = 0; row < table_rows(table); row++) {
        if (statuses->of_row[row] == status && ++count <= MOST_RUNS_NAMED)
            text_print(names, "%s%s", count > 1 ? ", " : "", numbers[row]);
    }
    if (count > MOST_RUNS_NAMED)
        text_print(names, " and %zu more", count - MOST_RUNS_NAMED);
    return count;
}

static void caution_status(const Table *table, const Labels *statuses, uint32_t status,
                           const char *const *numbers, bool is_counted, Report *report)
{
    const char *name = status != NO_LABEL ? statuses->names[status] : "blank";
    Text names = {0};
    const size_t count = name_runs(table, statuses, status, numbers, &names);
    if (!is_counted && (text_same_name(name, "timeout") || text_same_name(name, "stalled")))
        text_print(&names, ". To count such runs as they ended, add --include %s", name);
    if (count > 0 && !text_same_name(name, "finished"))
        report_caution(report, "%zu of the %zu runs %s the status %s, and %s %s: run %s.", count,
                       table_rows(table), count == 1 ? "has" : "have", name,
                       count == 1 ? "is" : "are",
                       is_counted ? "counted although cut short" : "left out", names.bytes);
    text_free(&names);
}

bool runs_choose(const Table *table, const TableRequest *request, bool *is_used, size_t *unfinished,
                 Report *report, Error *error)
{
    Pool pool = {0};
    Words counted = {0};
    size_t status_column = 0;
    size_t run_column = 0;
    const bool ok = read_counted(request, &counted, &pool, error) &&
                    table_require(table, "status", &status_column, error) &&
                    table_require(table, "run", &run_column, error);
    if (ok) {
        const Labels statuses = labels_read(table, status_column, LABELS_OF_LEVELS, &pool);
        const char **numbers = pool_adopt(&pool, (void *)table_strings(table, run_column));
        bool *is_counted = POOL_NEW(&pool, bool, statuses.count);
        for (uint32_t status = 0; status < statuses.count; status++) {
            for (size_t i = 0; i < counted.count; i++)
                is_counted[status] |= text_same_name(counted.items[i], statuses.names[status]);
            caution_status(table, &statuses, status, numbers, is_counted[status], report);
        }
        caution_status(table, &statuses, NO_LABEL, numbers, false, report);
        for (size_t row = 0; row < table_rows(table); row++) {
            is_used[row] = statuses.of_row[row] != NO_LABEL && is_counted[statuses.of_row[row]];
            *unfinished += !is_used[row];
        }
    }
    pool_free(&pool);
    return ok;
}
