#include "base/log_file.h"

#include "base/background.h"
#include "base/clock.h"
#include "base/input.h"
#include "base/output.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double SYNC_INTERVAL = 0.5; // s
static const long NAP = 10000000;        // ns

struct LogFile {
    const char *path;
    Output output;
    int file;
    off_t header_size, size; // of the whole lines that are written
    pthread_t writer;
    pthread_mutex_t waiting_lock; // never held while the disk is in use
    Text waiting;
    atomic_bool is_ending;
    atomic_int failure; // an errno
    pthread_mutex_t finish_lock;
    Error outcome;
    Text notes;
};

static bool fail(LogFile *log)
{
    if (log->failure == 0)
        log->failure = errno;
    return false;
}

static bool write_lines(LogFile *log, const char *lines, size_t length)
{
    const off_t start = log->size;
    for (size_t done = 0; done < length;) {
        const ssize_t count = write(log->file, lines + done, length - done);
        if (count < 0)
            return fail(log);
        done += (size_t)count;
        const char *last = memrchr(lines, '\n', done);
        if (last != NULL)
            log->size = start + (last + 1 - lines);
    }
    return true;
}

// EINVAL is the answer of a file system that has no such thing as syncing.
static bool sync_file(LogFile *log)
{
    return fsync(log->file) == 0 || errno == EINVAL || fail(log);
}

static void *keep_writing(void *context)
{
    LogFile *log = context;
    background_give_way();
    output_sync_name(log->output.path);
    double synced_at = -SYNC_INTERVAL;
    off_t synced_size = log->header_size;
    for (bool is_last = false; !is_last && log->failure == 0;) {
        nanosleep(&(struct timespec){.tv_nsec = NAP}, NULL);
        is_last = log->is_ending;
        pthread_mutex_lock(&log->waiting_lock);
        Text rows = log->waiting;
        log->waiting = (Text){0};
        pthread_mutex_unlock(&log->waiting_lock);
        if (write_lines(log, rows.bytes, rows.length) && !is_last && log->size > synced_size &&
            clock_seconds() - synced_at >= SYNC_INTERVAL) {
            synced_at = clock_seconds();
            synced_size = log->size;
            sync_file(log);
        }
        text_free(&rows);
    }
    return NULL;
}

static LogFile *start(const char *path, Output output, const char *header, Error *error)
{
    LogFile *log = NEW(LogFile, 1);
    *log = (LogFile){.path = path,
                     .output = output,
                     .file = open(output.temporary, O_WRONLY | O_CLOEXEC),
                     .header_size = (off_t)strlen(header),
                     .waiting_lock = PTHREAD_MUTEX_INITIALIZER,
                     .finish_lock = PTHREAD_MUTEX_INITIALIZER};
    const int failure = log->file >= 0 && write_lines(log, header, strlen(header))
                            ? pthread_create(&log->writer, NULL, keep_writing, log)
                            : errno;
    if (failure == 0)
        return log;
    error_set(error, FAULT_WRITE, "%s: cannot write it: %s; nothing was changed there", path,
              strerror(failure));
    if (log->file >= 0)
        close(log->file);
    output_discard(&log->output);
    free(log);
    return NULL;
}

LogFile *log_file_open(const char *path, const char *header, Error *error)
{
    Output output;
    return output_begin_lasting(&output, path, error) ? start(path, output, header, error) : NULL;
}

LogFile *log_file_open_in_place(const char *path, const char *header, Error *error)
{
    Output output;
    return output_begin_in_place(&output, path, error) ? start(path, output, header, error) : NULL;
}

void log_file_add(LogFile *log, const char *rows)
{
    pthread_mutex_lock(&log->waiting_lock);
    text_add(&log->waiting, rows, strlen(rows));
    pthread_mutex_unlock(&log->waiting_lock);
}

bool log_file_has_failed(LogFile *log)
{
    return log->failure != 0;
}

static bool take_name(LogFile *log)
{
    const Output *output = &log->output;
    if (strcmp(output->temporary, output->path) == 0)
        return true;
    Error unused; // errno says why
    return (output_set_aside(output->path, false, &log->notes, &unused) &&
            rename(output->temporary, output->path) == 0) ||
           fail(log);
}

// Unlike output_commit, this never removes the rows. A log that was cut short replaces no whole
// one.
static void give_name(LogFile *log)
{
    Output *output = &log->output;
    if (log->failure != 0 || !take_name(log)) {
        Text spare = {0};
        text_print(&spare, "%s.incomplete", output->path);
        const bool is_moved =
            access(spare.bytes, F_OK) != 0 && rename(output->temporary, spare.bytes) == 0;
        error_set(&log->outcome, FAULT_WRITE,
                  "%s: cannot write it: %s; %s holds the frames until then", log->path,
                  strerror(log->failure), is_moved ? spare.bytes : output->temporary);
        text_free(&spare);
    }
    output_sync_name(log->output.path);
    free(output->temporary);
    output->temporary = NULL;
}

static void finish(LogFile *log, bool kept_empty)
{
    log->is_ending = true;
    pthread_join(log->writer, NULL);
    if (log->failure != 0 && ftruncate(log->file, log->size) != 0)
        fail(log);
    sync_file(log);
    if (close(log->file) != 0)
        fail(log);
    if (log->size > log->header_size || (kept_empty && log->failure == 0))
        give_name(log);
    else if (log->failure != 0)
        error_set(&log->outcome, FAULT_WRITE, "%s: cannot write it: %s; nothing was changed there",
                  log->path, strerror(log->failure));
    output_discard(&log->output);
}

bool log_file_finish(LogFile *log, bool kept_empty, Error *error)
{
    pthread_mutex_lock(&log->finish_lock);
    if (!log->is_ending)
        finish(log, kept_empty);
    pthread_mutex_unlock(&log->finish_lock);
    if (log->outcome.fault != FAULT_NONE)
        *error = log->outcome;
    return log->outcome.fault == FAULT_NONE;
}

const char *log_file_notes(const LogFile *log)
{
    return text_string(&log->notes);
}

void log_file_free(LogFile *log)
{
    if (log == NULL)
        return;
    text_free(&log->waiting);
    text_free(&log->notes);
    free(log);
}
