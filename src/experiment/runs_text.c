#include "experiment/runs_text.h"

#include "base/input.h"
#include "experiment/journal.h"
#include "io/table/table.h"

#include <string.h>
#include <unistd.h>

size_t runs_text_count(const Text *text)
{
    size_t lines = 0;
    for (size_t i = 0; i < text->length; i++)
        lines += text->bytes[i] == '\n';
    return lines > 0 ? lines - 1 : 0;
}

bool runs_text_read(const SweepFolder *folder, Text *rows, Pool *pool, Error *error)
{
    Journal journal;
    bool ok = journal_read(&journal, folder, error);
    text_print(rows, "%s\n", folder->header);
    for (uint64_t run = 0; ok && run < experiment_runs(&folder->experiment); run++) {
        JournalEntry entry = {.row = ""};
        ok = journal_outcome(&journal, run) == OUTCOME_MISSING ||
             journal_entry(&journal, run, &entry, error);
        text_add(rows, entry.row, strlen(entry.row));
    }
    const char *path = folder_file(folder, "runs.csv", pool);
    if (ok && journal.counts[OUTCOME_MISSING] > 0 && access(path, F_OK) == 0) {
        Text table = {0};
        ok = input_read_text(path, (size_t)MAX_TABLE_MEBIBYTES * MEBIBYTE, &table, error);
        const bool has_more = ok && runs_text_count(&table) > runs_text_count(rows);
        text_free(has_more ? rows : &table);
        *rows = has_more ? table : *rows;
    }
    journal_free(&journal);
    return ok;
}
