#include "io/recordings/agent_files.h"

#include "base/input.h"
#include "base/output.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Between them these keep a file from being opened for every few lines.
enum { LEAST_HELD_BYTES = 16 * MEBIBYTE, HELD_BYTES_A_PERSON = 2048 };

static bool cannot_write(const AgentFiles *files, Error *error)
{
    return FAIL(error, FAULT_WRITE, "%s: cannot write the folder: %s; nothing was changed there",
                files->path, strerror(errno));
}

static bool is_new_or_empty(const char *path)
{
    DIR *listing = opendir(path);
    if (listing == NULL)
        return errno == ENOENT;
    const struct dirent *item = readdir(listing);
    while (item != NULL && (strcmp(item->d_name, ".") == 0 || strcmp(item->d_name, "..") == 0))
        item = readdir(listing);
    const bool is_empty = item == NULL;
    closedir(listing);
    return is_empty;
}

// Through any link, and without the slashes at its end.
static const char *resolve(const char *path, Pool *pool)
{
    char *real = realpath(path, NULL);
    return path_without_end_slashes(real != NULL ? pool_adopt(pool, real) : path, pool);
}

bool agent_files_begin(AgentFiles *files, const char *path, const int32_t *ids, uint32_t people,
                       Error *error)
{
    *files = (AgentFiles){.people = people, .ids = ids};
    files->pending = POOL_NEW(&files->pool, Text, people);
    files->path = resolve(path, &files->pool);
    // The shell would be left in the folder that this one replaces.
    if (*path == '\0' || !is_new_or_empty(path) || path_same_file(path, "."))
        return FAIL(
            error, FAULT_WRITE,
            "'%s': cannot write there: ChAOS reads every file in a folder, so name one that "
            "is new or empty, and not the current one",
            path);
    for (unsigned attempt = 0; files->temporary == NULL; attempt++) {
        const char *name = pool_print(&files->pool, ".%.150s.%08x-%d-%u.part",
                                      path_name(files->path), output_host(), getpid(), attempt);
        const char *temporary = pool_adopt(&files->pool, path_beside(files->path, name));
        if (mkdir(temporary, 0777) == 0)
            files->temporary = temporary;
        else if (errno != EEXIST)
            return cannot_write(files, error);
    }
    return true;
}

static Text path_of(const AgentFiles *files, uint32_t person)
{
    Text path = {0};
    text_print(&path, "%s/%d.csv", files->temporary, files->ids[person]);
    return path;
}

static bool flush(AgentFiles *files, Error *error)
{
    for (uint32_t person = 0; person < files->people; person++) {
        Text *pending = &files->pending[person];
        if (pending->length == 0)
            continue;
        Text path = path_of(files, person);
        FILE *file = fopen(path.bytes, "abe");
        text_free(&path);
        const bool is_written =
            file != NULL && fwrite(pending->bytes, pending->length, 1, file) == 1;
        if (file == NULL || fclose(file) != 0 || !is_written)
            return cannot_write(files, error);
        text_free(pending);
    }
    files->pending_bytes = 0;
    return true;
}

bool agent_files_add(AgentFiles *files, uint32_t person, const Text *line, Error *error)
{
    text_add(&files->pending[person], line->bytes, line->length);
    files->pending_bytes += line->length;
    return files->pending_bytes < LEAST_HELD_BYTES + (size_t)files->people * HELD_BYTES_A_PERSON ||
           flush(files, error);
}

bool agent_files_commit(AgentFiles *files, Error *error)
{
    if (!flush(files, error))
        return false;
    // This fails if a file has been put there since the start.
    if (rename(files->temporary, files->path) != 0)
        return cannot_write(files, error);
    files->temporary = NULL;
    return true;
}

void agent_files_close(AgentFiles *files)
{
    for (uint32_t person = 0; person < files->people; person++) {
        text_free(&files->pending[person]);
        if (files->temporary != NULL) {
            Text path = path_of(files, person);
            unlink(path.bytes);
            text_free(&path);
        }
    }
    if (files->temporary != NULL)
        rmdir(files->temporary);
    pool_free(&files->pool);
    *files = (AgentFiles){0};
}
