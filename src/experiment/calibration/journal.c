#include "experiment/calibration/journal.h"

#include "base/hash.h"
#include "base/input.h"
#include "base/output.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>

enum { MOST_INPUTS_BYTES = 16 * MEBIBYTE };

static bool refuse_inputs(const char *folder, const char *stored, const char *given, Error *error)
{
    size_t line = 0;
    for (size_t i = 0; stored[i] == given[i]; i++)
        line = stored[i] == '\n' ? i + 1 : line;
    const int stored_length = (int)strcspn(stored + line, "\n");
    const int given_length = (int)strcspn(given + line, "\n");
    return FAIL(error, FAULT_DATA,
                "%s holds a calibration from other inputs, so give a new folder with -o; it has "
                "'%.*s' where this command has '%.*s'",
                folder, stored_length < 700 ? stored_length : 700, stored + line,
                given_length < 700 ? given_length : 700, given + line);
}

static bool check_inputs(const char *folder, const char *inputs, Pool *pool, Error *error)
{
    static const char *const OWN_FILES[] = {"errors.csv",  "fitted.ini",      "keys.csv",
                                            "summary.csv", "evaluations.csv", "journal.txt"};
    const char *path = pool_print(pool, "%s/inputs.txt", folder);
    if (path_exists(path)) {
        Text stored = {0};
        const bool ok = input_read_bytes(path, MOST_INPUTS_BYTES, &stored, error) &&
                        (strcmp(text_string(&stored), inputs) == 0 ||
                         refuse_inputs(folder, text_string(&stored), inputs, error));
        text_free(&stored);
        return ok;
    }
    for (size_t i = 0; i < COUNT_OF(OWN_FILES); i++) {
        if (path_exists(pool_print(pool, "%s/%s", folder, OWN_FILES[i])))
            return FAIL(error, FAULT_DATA,
                        "%s is not a calibration's folder, and its %s would be replaced; give a "
                        "new folder with -o",
                        folder, OWN_FILES[i]);
    }
    return output_make_folders(path, error) &&
           output_write_synced(path, inputs, EXISTING_STAYS, error);
}

static uint64_t checksum_of(const CalibrationJournal *journal, CalibrationEntry entry)
{
    const uint64_t hash =
        hash_add(journal->inputs_hash, entry.question, strlen(entry.question) + 1);
    return hash_add(hash, entry.answer, strlen(entry.answer));
}

static void remember(CalibrationJournal *journal, CalibrationEntry entry)
{
    LIST_PUSH(journal->entries, (CalibrationEntry){pool_copy(&journal->pool, entry.question),
                                                   pool_copy(&journal->pool, entry.answer)});
}

static void read_entries(CalibrationJournal *journal)
{
    char *line = NULL;
    size_t size = 0;
    bool is_torn = false;
    rewind(journal->file);
    for (ssize_t length = 0; (length = getline(&line, &size, journal->file)) > 0;) {
        is_torn = line[length - 1] != '\n';
        char *rest = line;
        CalibrationEntry entry = {0};
        entry.question = strsep(&rest, "\t");
        entry.answer = strsep(&rest, "\t");
        if (rest != NULL && strtoull(rest, NULL, 16) == checksum_of(journal, entry))
            remember(journal, entry);
    }
    free(line);
    if (is_torn)
        fputc('\n', journal->file);
}

static bool fail_to_write(const CalibrationJournal *journal, Error *error)
{
    return FAIL(error, FAULT_WRITE, "%s cannot be written: %s", journal->path, strerror(errno));
}

bool calibration_journal_open(CalibrationJournal *journal, const char *folder, const char *inputs,
                              Error *error)
{
    *journal = (CalibrationJournal){.inputs_hash = hash_add(HASH_START, inputs, strlen(inputs))};
    journal->path = pool_print(&journal->pool, "%s/journal.txt", folder);
    if (!check_inputs(folder, inputs, &journal->pool, error))
        return false;
    journal->file = fopen(journal->path, "a+e");
    if (journal->file == NULL)
        return fail_to_write(journal, error);
    // Some clusters' file systems have no locks, and there we do without.
    if (flock(fileno(journal->file), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return FAIL(error, FAULT_INCOMPLETE,
                    "another calibration is running in %s; wait for it, or give another folder",
                    folder);
    output_remove_abandoned(folder);
    read_entries(journal);
    return true;
}

void calibration_journal_close(CalibrationJournal *journal)
{
    if (journal->file != NULL)
        fclose(journal->file);
    free(journal->entries.items);
    pool_free(&journal->pool);
    *journal = (CalibrationJournal){0};
}

const char *calibration_journal_find(const CalibrationJournal *journal, const char *question)
{
    for (size_t i = 0; i < journal->entries.count; i++) {
        if (strcmp(journal->entries.items[i].question, question) == 0)
            return journal->entries.items[i].answer;
    }
    return NULL;
}

bool calibration_journal_add(CalibrationJournal *journal, CalibrationEntry entry, Error *error)
{
    remember(journal, entry);
    fprintf(journal->file, "%s\t%s\t%016" PRIx64 "\n", entry.question, entry.answer,
            checksum_of(journal, entry));
    return (fflush(journal->file) == 0 && !ferror(journal->file)) || fail_to_write(journal, error);
}
