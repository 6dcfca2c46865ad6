#include "experiment/study/study_folder.h"

#include "base/input.h"
#include "base/output.h"
#include "experiment/live/journal.h"
#include "experiment/study/design.h"
#include "experiment/study/trial_measures.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { MAX_DESIGN_MEBIBYTES = 16 };

static const char RECORDED[] = "data = recorded\n";
static const char SYNTHETIC[] = "data = synthetic\n";

static int is_shown(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static int by_number(const struct dirent **a, const struct dirent **b)
{
    return strverscmp((*a)->d_name, (*b)->d_name);
}

Words study_folder_list(const char *path, Pool *pool)
{
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, is_shown, by_number);
    Words names = {0};
    for (int i = 0; i < count; i++) {
        LIST_PUSH(names, pool_copy(pool, entries[i]->d_name));
        free(entries[i]);
    }
    free((void *)entries);
    pool_adopt(pool, (void *)names.items);
    return names;
}

// A lock ends with its process, however that ends. A file system without locks goes without.
static int take_lock(const char *folder, const char *name, int how, Error *error)
{
    Pool pool = {0};
    const char *path = pool_print(&pool, "%s/.locks/%s", folder, name);
    const bool has_folder = output_make_folders(path, error);
    int file = has_folder ? open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666) : -1;
    if (has_folder && file < 0)
        error_set(error, FAULT_WRITE, "%s: cannot write there: %s; name another folder with -o",
                  folder, strerror(errno));
    if (file >= 0 && flock(file, how) != 0 && errno == EWOULDBLOCK) {
        error_set(error, FAULT_INCOMPLETE,
                  "%s: the participant %s is in a session now; end that one, or check the ID",
                  folder, name);
        close(file);
        file = -1;
    }
    pool_free(&pool);
    return file;
}

int study_folder_lock(const StudyFolder *folder, Error *error)
{
    return take_lock(folder->path, ".folder", LOCK_EX, error);
}

static bool check_design(const StudyFolder *folder, const char *file, const char *design,
                         Error *error)
{
    Text stored = {0};
    Text difference = {0};
    const char *other_kind = folder->is_synthetic ? RECORDED : SYNTHETIC;
    bool ok = input_read_text(file, (size_t)MAX_DESIGN_MEBIBYTES * MEBIBYTE, &stored, error);
    if (ok && strncmp(text_string(&stored), other_kind, strlen(other_kind)) == 0)
        ok = FAIL(error, FAULT_DATA, "%s holds %s participants, so name another folder for %s",
                  folder->path, folder->is_synthetic ? "real" : "rehearsed",
                  folder->is_synthetic ? "a rehearsal" : "real ones");
    if (ok && !design_compare(text_string(&stored), design, &difference))
        ok = FAIL(error, FAULT_DATA,
                  "%s belongs to a different protocol: %s; undo the change, or name another folder",
                  file, difference.bytes);
    text_free(&stored);
    text_free(&difference);
    return ok;
}

// Until somebody has taken part, the protocol may still change.
static bool claim(StudyFolder *folder, const char *design, Error *error)
{
    Pool *pool = &folder->pool;
    const char *file = pool_print(pool, "%s/design.txt", folder->path);
    const Words others = study_folder_list(pool_print(pool, "%s/participants", folder->path), pool);
    const bool is_used = others.count > 0 ||
                         path_exists(pool_print(pool, "%s/trials.csv", folder->path)) ||
                         path_exists(pool_print(pool, "%s/ratings.csv", folder->path));
    if (is_used && !path_exists(file))
        return FAIL(error, FAULT_DATA,
                    "%s has results but no design.txt, so it is not this study's; name another "
                    "folder",
                    folder->path);
    if (is_used ? !check_design(folder, file, design, error)
                : !output_write_synced(file, design, EXISTING_IS_REPLACED, error))
        return false;
    for (size_t i = 0; i < others.count; i++) {
        if (text_same_name(others.items[i], folder->participant) &&
            strcmp(others.items[i], folder->participant) != 0)
            return FAIL(error, FAULT_USAGE,
                        "%s has the participant %s; write the ID that way, or choose another",
                        folder->path, others.items[i]);
    }
    folder->lock = take_lock(folder->path, folder->participant, LOCK_EX | LOCK_NB, error);
    folder->is_held = folder->lock >= 0;
    if (!folder->is_held || !output_make_folders(pool_print(pool, "%s/", folder->own), error))
        return false;
    const char *const written[] = {folder->path, folder->own};
    for (size_t i = 0; i < COUNT_OF(written); i++) {
        if (access(written[i], W_OK | X_OK) != 0)
            return FAIL(error, FAULT_WRITE, "%s: cannot write there: %s; change its permissions",
                        written[i], strerror(errno));
    }
    return true;
}

bool study_folder_open(StudyFolder *folder, const char *path, const char *participant,
                       const char *design, bool is_synthetic, Error *error)
{
    *folder = (StudyFolder){.is_synthetic = is_synthetic};
    Pool *pool = &folder->pool;
    char *trimmed = pool_copy(pool, path);
    for (size_t length = strlen(trimmed); length > 1 && trimmed[length - 1] == '/';)
        trimmed[--length] = '\0';
    folder->path = trimmed;
    folder->participant = pool_copy(pool, participant);
    folder->own = pool_print(pool, "%s/participants/%s", trimmed, participant);
    if (*trimmed == '\0')
        return FAIL(error, FAULT_USAGE, "-o is empty; name the study's folder");
    const int lock = study_folder_lock(folder, error);
    if (lock < 0)
        return false;
    const bool ok =
        claim(folder, pool_print(pool, "%s%s", is_synthetic ? SYNTHETIC : RECORDED, design), error);
    close(lock);
    return ok;
}

void study_folder_close(StudyFolder *folder)
{
    if (folder->is_held) {
        rmdir(folder->own); // which works only if the participant has begun no trial
        close(folder->lock);
    }
    pool_free(&folder->pool);
    *folder = (StudyFolder){0};
}

const char *study_folder_trial(const StudyFolder *folder, uint32_t number, Pool *pool)
{
    return pool_print(pool, "%s/trial-%02u", folder->own, number);
}

bool study_folder_has_finished(const StudyFolder *folder, uint32_t number)
{
    Pool pool = {0};
    const bool has =
        path_exists(pool_print(&pool, "%s/" TRIAL_ROW, study_folder_trial(folder, number, &pool)));
    pool_free(&pool);
    return has;
}

bool study_folder_set_aside(const StudyFolder *folder, uint32_t number, Text *notes, Error *error)
{
    Pool pool = {0};
    const char *trial = study_folder_trial(folder, number, &pool);
    const char *trace = pool_print(&pool, "%s/" TRIAL_TRACE, trial);
    const char *journal = pool_print(&pool, "%s" UNFINISHED_ENDING, trace);
    if (path_exists(journal) && !path_exists(trace)) {
        RunResult result = {0};
        TraceHeader run;
        Error failure;
        // The journal stays, so a failure here loses nothing.
        if (live_journal_recover(journal, trace, (RunOptions){KERNEL_AUTO, .threads = 1}, &result,
                                 &run, &failure))
            text_print(notes, "the trace of the interrupted trial %u is recovered\n", number);
        run_result_free(&result);
    }
    const bool ok = output_set_aside(trial, true, notes, error);
    pool_free(&pool);
    return ok;
}
