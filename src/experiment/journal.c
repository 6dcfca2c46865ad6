#include "experiment/journal.h"

#include "base/hash.h"
#include "base/input.h"
#include "base/output.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

// A place packs, from the top, the log's index, the line's offset in it, and the outcome.
enum { OUTCOME_BITS = 3, OFFSET_BITS = 40, CHECKSUM_LENGTH = 17 };

// Up to this many logs, every shard reads them all.
enum { FEW_LOGS = 16 };

// A line is: CHECKSUM RUN OUTCOME TRACE_HASH ROW
// A note stands in the place of the row, with the outcome 0, on a line before that of its run.
static uint64_t checksum_of(const SweepFolder *folder, uint64_t run, const char *rest)
{
    const uint64_t seed = experiment_seed(&folder->experiment, run);
    return hash_add(hash_add(folder->fingerprint, &seed, sizeof seed), rest, strlen(rest));
}

static bool log_failed(const JournalWriter *log, Error *error)
{
    return FAIL(error, FAULT_WRITE, "%s/journal: cannot record a run: %s", log->folder->path,
                strerror(errno));
}

static bool create_log(JournalWriter *log, Error *error)
{
    Pool pool = {0};
    const char *start = folder_file(log->folder, "journal/", &pool);
    bool ok = output_make_folders(start, error);
    for (unsigned attempt = 0; ok && log->file < 0; attempt++) {
        const char *path =
            pool_print(&pool, "%sshard-%" PRIu64 "-of-%" PRIu64 "-%08x-%d-%u.log", start,
                       log->shard.index, log->shard.count, output_host(), getpid(), attempt);
        log->file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        ok = log->file >= 0 || errno == EEXIST || log_failed(log, error);
    }
    pool_free(&pool);
    return ok;
}

static void add_line(const SweepFolder *folder, JournalEntry entry, int row_length, Text *lines)
{
    Text rest = {0};
    text_print(&rest, "%" PRIu64 " %u %" PRIx64 " %.*s\n", entry.run, entry.outcome,
               entry.trace_hash, row_length, entry.row);
    text_print(lines, "%016" PRIx64 " %s", checksum_of(folder, entry.run, rest.bytes), rest.bytes);
    text_free(&rest);
}

bool log_append(JournalWriter *log, JournalEntry entry, Error *error)
{
    if (log->file < 0 && !create_log(log, error))
        return false;
    Text lines = {0};
    for (const char *note = entry.notes; note != NULL && *note != '\0';) {
        const size_t length = strcspn(note, "\n");
        add_line(log->folder, (JournalEntry){entry.run, OUTCOME_MISSING, .row = note}, (int)length,
                 &lines);
        note += length + (note[length] == '\n');
    }
    add_line(log->folder, entry, (int)strlen(entry.row) - 1, &lines);
    bool ok = true;
    for (const char *rest = lines.bytes; ok && *rest != '\0';) {
        const ssize_t written = write(log->file, rest, strlen(rest));
        ok = written > 0 || log_failed(log, error);
        rest += ok ? written : 0;
    }
    text_free(&lines);
    return ok;
}

bool log_close(JournalWriter *log, Error *error)
{
    const bool ok = log->file < 0 || close(log->file) == 0 || log_failed(log, error);
    log->file = -1;
    return ok;
}

static bool parse_line(const SweepFolder *folder, const char *line, JournalEntry *entry)
{
    char *at = NULL;
    const uint64_t checksum = strtoull(line, &at, 16);
    if (at != line + CHECKSUM_LENGTH - 1 || *at != ' ')
        return false;
    entry->run = strtoull(at, &at, 10);
    const unsigned long outcome = strtoul(at, &at, 10);
    entry->trace_hash = strtoull(at, &at, 16);
    if (*at != ' ' || outcome >= OUTCOME_COUNT ||
        entry->run >= experiment_runs(&folder->experiment))
        return false;
    entry->outcome = (RunOutcome)outcome;
    entry->row = at + 1;
    return checksum == checksum_of(folder, entry->run, line + CHECKSUM_LENGTH);
}

static bool unreadable(const char *path, Error *error)
{
    return FAIL(error, FAULT_MISSING, "%s: cannot read it: %s", path, strerror(errno));
}

Slice entry_message(const JournalEntry *entry)
{
    const char *end = entry->row + strlen(entry->row) - 1;
    const char *start = end;
    for (bool is_quoted = false; start > entry->row && (is_quoted || start[-1] != ','); start--)
        is_quoted ^= start[-1] == '"';
    const size_t quotes = *start == '"' && end - start >= 2;
    return (Slice){start + quotes, (size_t)(end - start) - 2 * quotes};
}

// `more` has a line for each of the notes that came before the row.
static void count_notes(Journal *journal, const JournalEntry *entry, const char *more)
{
    const Slice message = entry_message(entry);
    if (message.length > 0)
        run_notes_add(&journal->notes, entry->run, message);
    for (size_t length = 0; *more != '\0'; more += length + 1) {
        length = strcspn(more, "\n");
        run_notes_add(&journal->notes, entry->run, (Slice){more, length});
    }
}

static bool read_log(Journal *journal, size_t log, Error *error)
{
    FILE *stream = fopen(journal->logs.items[log], "re");
    if (stream == NULL)
        return unreadable(journal->logs.items[log], error);
    uint64_t offset = 0;
    uint64_t noted_run = 0;
    Text notes = {0};
    for (ssize_t length = 0; (length = getline(&journal->line, &journal->line_size, stream)) > 0;
         offset += (uint64_t)length) {
        JournalEntry entry;
        if (!parse_line(journal->folder, journal->line, &entry))
            continue;
        if (entry.run != noted_run)
            text_free(&notes);
        noted_run = entry.run;
        if (entry.outcome == OUTCOME_MISSING) {
            text_print(&notes, "%s", entry.row);
            continue;
        }
        if (entry.outcome != OUTCOME_FAILED &&
            journal_outcome(journal, entry.run) == OUTCOME_MISSING)
            count_notes(journal, &entry, text_string(&notes));
        journal->counts[journal_outcome(journal, entry.run)]--;
        journal->counts[entry.outcome]++;
        journal->places[entry.run] = (log << OFFSET_BITS | offset) << OUTCOME_BITS | entry.outcome;
    }
    text_free(&notes);
    const bool ok = !ferror(stream) || unreadable(journal->logs.items[log], error);
    fclose(stream);
    return ok;
}

// A log whose name gives no shard, as those of 0.2.0 do not, may hold any run.
static bool may_hold_runs_of(const char *path, Shard shard)
{
    uint64_t numbers[2] = {0};
    const char *at = path_name(path);
    const char *const before[] = {"shard-", "-of-"};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        char *end = NULL;
        if (strncmp(at, before[i], strlen(before[i])) != 0)
            return true;
        numbers[i] = strtoull(at + strlen(before[i]), &end, 10);
        at = end;
    }
    // Two shards share runs just if their indices agree modulo this greatest common divisor.
    uint64_t divisor = shard.count;
    for (uint64_t rest = numbers[1]; rest != 0;) {
        const uint64_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return numbers[0] % divisor == shard.index % divisor;
}

bool journal_read_shard(Journal *journal, const SweepFolder *folder, Shard shard, Error *error)
{
    const uint64_t runs = experiment_runs(&folder->experiment);
    *journal = (Journal){.folder = folder, .counts = {[OUTCOME_MISSING] = runs}};
    journal->places = POOL_NEW(&journal->pool, uint64_t, runs);
    const char *path = folder_file(folder, "journal", &journal->pool);
    DIR *listing = opendir(path);
    if (listing == NULL)
        return errno == ENOENT || unreadable(path, error);
    for (const struct dirent *item = readdir(listing); item != NULL; item = readdir(listing)) {
        const char *ending = strrchr(item->d_name, '.');
        if (ending != NULL && strcmp(ending, ".log") == 0)
            LIST_PUSH(journal->logs, pool_print(&journal->pool, "%s/%s", path, item->d_name));
    }
    closedir(listing);
    for (size_t log = 0; log < journal->logs.count; log++) {
        if (journal->logs.count > FEW_LOGS && !may_hold_runs_of(journal->logs.items[log], shard))
            journal->is_partial = true;
        else if (!read_log(journal, log, error))
            return false;
    }
    return true;
}

bool journal_read(Journal *journal, const SweepFolder *folder, Error *error)
{
    return journal_read_shard(journal, folder, WHOLE_SWEEP, error);
}

void journal_free(Journal *journal)
{
    for (size_t i = 0; i < OPEN_LOGS; i++) {
        if (journal->open[i].stream != NULL)
            fclose(journal->open[i].stream);
    }
    free((void *)journal->logs.items);
    free(journal->line);
    run_notes_free(&journal->notes);
    pool_free(&journal->pool);
    *journal = (Journal){0};
}

RunOutcome journal_outcome(const Journal *journal, uint64_t run)
{
    return journal->places[run] & ((1U << OUTCOME_BITS) - 1);
}

bool journal_entry(Journal *journal, uint64_t run, JournalEntry *entry, Error *error)
{
    const uint64_t place = journal->places[run] >> OUTCOME_BITS;
    const size_t log = place >> OFFSET_BITS;
    FILE **stream = &journal->open[log % OPEN_LOGS].stream;
    if (*stream == NULL || journal->open[log % OPEN_LOGS].log != log) {
        if (*stream != NULL)
            fclose(*stream);
        *stream = fopen(journal->logs.items[log], "re");
        journal->open[log % OPEN_LOGS].log = log;
    }
    return (*stream != NULL &&
            fseeko(*stream, (off_t)(place & ((UINT64_C(1) << OFFSET_BITS) - 1)), SEEK_SET) == 0 &&
            getline(&journal->line, &journal->line_size, *stream) > 0 &&
            parse_line(journal->folder, journal->line, entry)) ||
           unreadable(journal->logs.items[log], error);
}

static bool write_rows(void *context, FILE *table, Error *error)
{
    Journal *journal = context;
    fprintf(table, "%s\n", journal->folder->header);
    for (uint64_t run = 0; run < experiment_runs(&journal->folder->experiment); run++) {
        JournalEntry entry = {.row = ""};
        if (journal_outcome(journal, run) != OUTCOME_MISSING &&
            !journal_entry(journal, run, &entry, error))
            return false;
        fputs(entry.row, table);
    }
    return true;
}

bool journal_gather(Journal *journal, Error *error)
{
    return output_stream(folder_file(journal->folder, "runs.csv", &journal->pool), write_rows,
                         journal, error);
}

// Eight bytes at a time, so that checking a trace costs little beside reading it. Each step is
// reversible, so any one changed word changes the result.
uint64_t trace_file_hash(const char *path)
{
    FILE *stream = fopen(path, "rbe");
    if (stream == NULL)
        return 0;
    uint64_t hash = HASH_START;
    uint64_t words[8192];
    for (size_t size = sizeof words; size == sizeof words;) {
        size = fread(words, 1, sizeof words, stream);
        memset((char *)words + size, 0, (8 - size % 8) % 8);
        hash += size;
        for (size_t i = 0; i < (size + 7) / 8; i++)
            hash = ((hash << 29 | hash >> 35) ^ words[i]) * UINT64_C(0x9e3779b97f4a7c15);
    }
    const bool is_read = !ferror(stream);
    fclose(stream);
    return is_read ? hash + (hash == 0) : 0;
}
