#include "experiment/status.h"

#include <inttypes.h>

enum { MOST_NAMED = 5 };

bool status_check_traces(Journal *journal, Shard shard, bool forget, Progress progress,
                         uint64_t *damaged, Text *notes, Error *error)
{
    const uint64_t runs = experiment_runs(&journal->folder->experiment);
    *damaged = 0;
    for (uint64_t run = shard.index; run < runs; run += shard.count) {
        JournalEntry entry = {0};
        if (journal_outcome(journal, run) != OUTCOME_MISSING &&
            !journal_entry(journal, run, &entry, error))
            return false;
        if (entry.trace_hash == 0)
            continue;
        if (!progress_report(progress, (double)run / (double)runs))
            return FAIL(error, FAULT_INCOMPLETE, "interrupted");
        Pool pool = {0};
        const char *path = folder_trace(journal->folder, run, &pool);
        const uint64_t hash = trace_file_hash(path);
        if (hash != entry.trace_hash && ++*damaged <= MOST_NAMED)
            text_print(notes, "%s, the trace of run %" PRIu64 ", is %s%s\n", path, run,
                       hash == 0 ? "missing" : "damaged", forget ? "; it is made again" : "");
        if (hash != entry.trace_hash && forget)
            journal->places[run] = 0;
        pool_free(&pool);
    }
    return true;
}

static bool note_failures(Journal *journal, Text *notes, Error *error)
{
    const uint64_t runs = experiment_runs(&journal->folder->experiment);
    uint64_t named = 0;
    for (uint64_t run = 0;
         run < runs && named < min_size(journal->counts[OUTCOME_FAILED], MOST_NAMED); run++) {
        JournalEntry entry;
        if (journal_outcome(journal, run) != OUTCOME_FAILED)
            continue;
        if (!journal_entry(journal, run, &entry, error))
            return false;
        const Slice message = entry_message(&entry);
        text_print(notes, "run %" PRIu64 " failed: %.*s\n", run, (int)message.length,
                   message.start);
        named++;
    }
    return true;
}

static const char *next_command(const SweepFolder *folder, bool is_unfinished, Pool *pool)
{
    if (is_unfinished)
        return pool_print(pool, "crowdrun sweep %s -o %s",
                          shell_quoted(folder_file(folder, EXPERIMENT_FILE, pool), pool),
                          shell_quoted(folder->path, pool));
    const char *table = shell_quoted(folder_file(folder, "runs.csv", pool), pool);
    const Experiment *experiment = &folder->experiment;
    if (experiment->sampling.design != SWEEP_CROSSING)
        return pool_print(pool, "statsreport sensitivity %s", shell_quoted(folder->path, pool));
    if (experiment->axes.count == 1 && experiment->points > 1 && experiment->seeds.count > 1)
        return pool_print(pool, "statsreport %s %s --by %s --id seed",
                          experiment->points == 2 ? "paired" : "repeated", table,
                          experiment->axes.items[0].name);
    if (experiment->points > 1 && experiment->seeds.count > 1)
        return pool_print(pool, "statsreport factorial %s", shell_quoted(folder->path, pool));
    return pool_print(pool, "statsreport describe %s%s%s", table,
                      experiment->axes.count > 0 ? " --by " : "",
                      experiment->axes.count > 0 ? experiment->axes.items[0].name : "");
}

bool status_describe(Journal *journal, uint64_t damaged, OutputTable *output_table, Text *notes,
                     Error *error)
{
    const uint64_t *counts = journal->counts;
    const uint64_t runs = experiment_runs(&journal->folder->experiment);
    const uint64_t missing = counts[OUTCOME_MISSING];
    const struct {
        const char *name;
        uint64_t count;
    } rows[] = {{"runs", runs},
                {"done", runs - missing - counts[OUTCOME_FAILED]},
                {"failed", counts[OUTCOME_FAILED]},
                {"missing", missing},
                {"timeout", counts[OUTCOME_TIMEOUT]},
                {"stalled", counts[OUTCOME_STALLED]},
                {"damaged_traces", damaged}};
    *output_table = OUTPUT_TABLE_WITH_HEADER("quantity", "value");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        output_table_add_words(output_table, rows[i].name);
        output_table_add_number(output_table, (double)rows[i].count);
    }
    const char *next = next_command(journal->folder, missing + damaged > 0, &output_table->pool);
    output_table_add_words(output_table, "next");
    output_table_add_whole(output_table, next);
    if (!journal->is_partial)
        run_notes_print(&journal->notes, runs - missing - counts[OUTCOME_FAILED], notes);
    if (!note_failures(journal, notes, error))
        return false;
    if (missing > 0)
        return FAIL(error, FAULT_INCOMPLETE,
                    "%" PRIu64 " of %" PRIu64
                    " runs are missing; unless they are still running, go on with: %s",
                    missing, runs, next);
    if (damaged > 0)
        return FAIL(error, FAULT_INCOMPLETE,
                    "every result is in runs.csv, but %" PRIu64
                    " of the traces must be made again, with: %s",
                    damaged, next);
    return counts[OUTCOME_FAILED] == 0 ||
           FAIL(error, FAULT_INCOMPLETE,
                "%" PRIu64 " of %" PRIu64 " runs failed; the column `message` of runs.csv says why",
                counts[OUTCOME_FAILED], runs);
}

// A table with more rows than the journal may be the only copy of those results.
static bool gather_unless_fewer(Journal *journal, Text *notes, Error *error)
{
    const char *path = folder_file(journal->folder, "runs.csv", &journal->pool);
    const uint64_t known =
        experiment_runs(&journal->folder->experiment) - journal->counts[OUTCOME_MISSING];
    FILE *table = journal->counts[OUTCOME_MISSING] > 0 ? fopen(path, "re") : NULL;
    uint64_t lines = 0;
    if (table != NULL) {
        for (int c = getc_unlocked(table); c != EOF; c = getc_unlocked(table))
            lines += c == '\n';
        fclose(table);
    }
    if (lines <= known + 1)
        return journal_gather(journal, error);
    text_print(notes,
               "%s has more runs than the journal, whose logs may be lost or damaged, so it is "
               "left as it is\n",
               path);
    return true;
}

bool status_of_folder(const char *path, Progress progress, OutputTable *output_table, Text *notes,
                      Error *error)
{
    SweepFolder folder;
    Journal journal = {0};
    uint64_t damaged = 0;
    // The journal is read again after the slow part, so that the table written is not a stale one.
    bool ok = folder_open(&folder, path, error) && journal_read(&journal, &folder, error) &&
              status_check_traces(&journal, WHOLE_SWEEP, false, progress, &damaged, notes, error);
    journal_free(&journal);
    ok = ok && journal_read(&journal, &folder, error);
    Error unwritten = {0};
    const bool is_written = ok && gather_unless_fewer(&journal, notes, &unwritten);
    ok = ok && status_describe(&journal, damaged, output_table, notes, error) && is_written;
    if (unwritten.fault != FAULT_NONE)
        *error = unwritten;
    journal_free(&journal);
    folder_close(&folder);
    return ok;
}
