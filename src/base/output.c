#include "base/output.h"

#include "base/hash.h"
#include "base/input.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static void release(Output *output)
{
    free(output->path);
    free(output->temporary);
    *output = (Output){0};
}

// O_EXCL keeps writers apart even on different hosts, where process ids can be equal.
static bool create_temporary(Output *output, const char *ending)
{
    for (unsigned attempt = 0;; attempt++) {
        char name[200];
        snprintf(name, sizeof name, ".%.150s.%08x-%d-%u%s", path_name(output->path), output_host(),
                 getpid(), attempt, ending);
        free(output->temporary);
        output->temporary = path_beside(output->path, name);
        const int file = open(output->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0)
            return close(file) == 0;
        if (errno != EEXIST)
            return false;
    }
}

// Listing a folder for each of a million traces would take longer than writing them.
static void tidy_once(const char *path)
{
    static atomic_uint_least64_t tidied[64];
    char *folder = path_beside(path, ".");
    const uint64_t hash = hash_add(HASH_START, folder, strlen(folder));
    if (atomic_exchange(&tidied[hash % COUNT_OF(tidied)], hash) != hash)
        output_remove_abandoned(folder);
    free(folder);
}

static bool begin(Output *output, const char *path, const char *ending, Error *error)
{
    *output = (Output){0};
    struct stat status;
    // Renaming over a device such as /dev/null would replace it.
    const bool exists = stat(path, &status) == 0;
    if (*path_name(path) == '\0' || (exists && !S_ISREG(status.st_mode)))
        return FAIL(error, FAULT_WRITE, "'%s': cannot write there: name an ordinary file", path);
    output->path = exists ? realpath(path, NULL) : NULL; // write through a link, not over it
    if (output->path == NULL)
        output->path = path_beside("", path);
    tidy_once(output->path);
    if (create_temporary(output, ending))
        return true;
    error_set(error, FAULT_WRITE, "%s: cannot write there: %s", path, strerror(errno));
    release(output);
    return false;
}

bool output_begin(Output *output, const char *path, Error *error)
{
    return begin(output, path, ".part", error);
}

bool output_begin_lasting(Output *output, const char *path, Error *error)
{
    return begin(output, path, ".unfinished", error);
}

char *output_make_temporary_folder(const char *beside)
{
    tidy_once(beside);
    for (unsigned attempt = 0;; attempt++) {
        char name[64];
        snprintf(name, sizeof name, ".folder.%08x-%d-%u.part", output_host(), getpid(), attempt);
        char *path = path_beside(beside, name);
        if (mkdir(path, 0777) == 0)
            return path;
        free(path);
        if (errno != EEXIST)
            return NULL;
    }
}

bool output_commit(Output *output, Error *error)
{
    if (rename(output->temporary, output->path) != 0) {
        error_set(error, FAULT_WRITE, "%s: cannot write it: %s", output->path, strerror(errno));
        output_discard(output);
        return false;
    }
    release(output);
    return true;
}

bool output_stream(const char *path, StreamWriter *writer, void *context, Error *error)
{
    Output output;
    if (!output_begin(&output, path, error))
        return false;
    FILE *file = fopen(output.temporary, "wbe");
    const bool has_content = file == NULL || writer(context, file, error);
    const bool is_written = file != NULL && !ferror(file);
    if (file != NULL && fclose(file) == 0 && is_written && has_content)
        return output_commit(&output, error);
    if (has_content)
        error_set(error, FAULT_WRITE, "%s: cannot write it: %s; nothing was changed there", path,
                  strerror(errno));
    output_discard(&output);
    return false;
}

static bool write_slice(void *context, FILE *file, Error *error)
{
    (void)error;
    const Slice *slice = context;
    fwrite(slice->start, 1, slice->length, file);
    return true;
}

bool output_write(const char *path, const void *bytes, size_t size, Error *error)
{
    return output_stream(path, write_slice, &(Slice){bytes, size}, error);
}

// Not every file system can sync a folder, and the file is no worse off for trying.
void output_sync_name(const char *path)
{
    char *name = path_beside(path, ".");
    const int folder = open(name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    free(name);
}

// link() never replaces a file, even on NFS, but some file systems have no links.
static bool place_unless_there(const Output *output)
{
    return link(output->temporary, output->path) == 0 || errno == EEXIST ||
           access(output->path, F_OK) == 0 || rename(output->temporary, output->path) == 0;
}

bool output_write_synced(const char *path, const char *text, OnExisting existing, Error *error)
{
    Output output;
    if (existing == EXISTING_STAYS && access(path, F_OK) == 0)
        return true;
    if (!output_begin(&output, path, error))
        return false;
    FILE *file = fopen(output.temporary, "wbe");
    bool ok = file != NULL && fputs(text, file) >= 0 && fflush(file) == 0 &&
              (fsync(fileno(file)) == 0 || errno == EINVAL);
    ok = file != NULL && fclose(file) == 0 && ok &&
         (existing == EXISTING_STAYS ? place_unless_there(&output)
                                     : rename(output.temporary, output.path) == 0);
    if (ok)
        output_sync_name(output.path);
    else
        error_set(error, FAULT_WRITE, "%s: cannot write it: %s; nothing was changed there", path,
                  strerror(errno));
    output_discard(&output);
    return ok;
}

bool output_make_folders(const char *path, Error *error)
{
    char *folder = path_beside("", path);
    bool ok = true;
    for (char *slash = strchr(folder + (*folder == '/'), '/'); ok && slash != NULL;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        ok = access(folder, F_OK) == 0 || mkdir(folder, 0777) == 0 || errno == EEXIST ||
             FAIL(error, FAULT_WRITE, "%s: cannot make the folder: %s", folder, strerror(errno));
        *slash = '/';
    }
    free(folder);
    return ok;
}

unsigned output_host(void)
{
    char name[256] = {0};
    gethostname(name, sizeof name - 1);
    return (unsigned)hash_add(HASH_START, name, strlen(name));
}

// A killed process lingers as a zombie until its parent notices.
static bool has_ended(pid_t process)
{
    char line[512] = {0};
    snprintf(line, sizeof line, "/proc/%d/stat", process);
    FILE *status = fopen(line, "re");
    const char *state =
        status != NULL && fgets(line, sizeof line, status) != NULL ? strrchr(line, ')') : NULL;
    if (status != NULL)
        fclose(status);
    return state != NULL ? strncmp(state, ") Z", 3) == 0 : kill(process, 0) != 0 && errno == ESRCH;
}

// Its writer ran here and is gone, or ran elsewhere and has not touched it for a day.
static bool is_abandoned(int folder, const char *name)
{
    enum { DAY = 86400 };
    const char *ending = strrchr(name, '.');
    const char *writer = name[0] == '.' && strcmp(ending, ".part") == 0
                             ? memrchr(name, '.', (size_t)(ending - name))
                             : NULL;
    if (writer == NULL)
        return false;
    char *rest = NULL;
    const unsigned long host = strtoul(writer + 1, &rest, 16);
    if (rest != writer + 9 || *rest != '-')
        return false;
    if (host == output_host())
        return has_ended((pid_t)strtol(rest + 1, NULL, 10));
    struct stat status;
    return fstatat(folder, name, &status, 0) == 0 && time(NULL) - status.st_mtime > DAY;
}

static void remove_flat_folder(int parent, const char *name)
{
    const int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *listing = folder >= 0 ? fdopendir(folder) : NULL;
    if (listing == NULL)
        return;
    for (const struct dirent *item = readdir(listing); item != NULL; item = readdir(listing))
        unlinkat(dirfd(listing), item->d_name, 0);
    closedir(listing);
    unlinkat(parent, name, AT_REMOVEDIR);
}

void output_remove_abandoned(const char *folder)
{
    DIR *listing = opendir(folder);
    if (listing == NULL)
        return;
    for (const struct dirent *item = readdir(listing); item != NULL; item = readdir(listing)) {
        if (is_abandoned(dirfd(listing), item->d_name) &&
            unlinkat(dirfd(listing), item->d_name, 0) != 0)
            remove_flat_folder(dirfd(listing), item->d_name);
    }
    closedir(listing);
}

void output_discard(Output *output)
{
    if (output->temporary != NULL)
        unlink(output->temporary);
    release(output);
}

// Neither file need exist yet.
static bool is_same_place(const char *a, const char *b)
{
    char *folders[] = {path_beside(a, "."), path_beside(b, ".")};
    const bool is_same = path_same_file(a, b) || (strcmp(path_name(a), path_name(b)) == 0 &&
                                                  path_same_file(folders[0], folders[1]));
    free(folders[0]);
    free(folders[1]);
    return is_same;
}

bool output_check_names(const char *const *paths, size_t inputs, size_t count, Error *error)
{
    for (size_t i = inputs; i < count; i++) {
        for (size_t k = 0; k < i && paths[i] != NULL; k++) {
            if (paths[k] != NULL && is_same_place(paths[i], paths[k]))
                return FAIL(error, FAULT_USAGE, "%s is %s; choose another name", paths[i],
                            k < inputs ? "an input, and is never overwritten"
                                       : "named for two outputs");
        }
    }
    return true;
}

bool output_check_against(const Words *inputs, const char *const *outputs, size_t count,
                          Error *error)
{
    const char **paths = NEW(const char *, inputs->count + count);
    for (size_t i = 0; i < inputs->count + count; i++)
        paths[i] = i < inputs->count ? inputs->items[i] : outputs[i - inputs->count];
    const bool ok = output_check_names(paths, inputs->count, inputs->count + count, error);
    free((void *)paths);
    return ok;
}

bool output_begin_in_place(Output *output, const char *path, Error *error)
{
    *output = (Output){0};
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0 || close(file) != 0)
        return FAIL(error, FAULT_WRITE, "%s: cannot make it: %s", path, strerror(errno));
    *output = (Output){path_beside("", path), path_beside("", path)};
    return true;
}

bool output_set_aside(const char *path, bool may_be_folder, Text *notes, Error *error)
{
    struct stat status;
    if (stat(path, &status) != 0 ||
        !(S_ISREG(status.st_mode) || (S_ISDIR(status.st_mode) && may_be_folder)))
        return true;
    const char *dot = strchr(path_name(path) + 1, '.');
    const int stem = (int)(dot != NULL ? dot - path : (ptrdiff_t)strlen(path));
    Text free_name = {0};
    for (unsigned number = 1; number == 1 || access(free_name.bytes, F_OK) == 0; number++) {
        free_name.length = 0;
        text_print(&free_name, "%.*s.earlier-%u%s", stem, path, number, path + stem);
    }
    const bool ok =
        rename(path, free_name.bytes) == 0 ||
        FAIL(error, FAULT_WRITE, "%s: cannot move it out of the way: %s; name another output", path,
             strerror(errno));
    if (ok)
        text_print(notes, "%s was there already, and is now %s\n", path, free_name.bytes);
    text_free(&free_name);
    return ok;
}

void output_sync(const char *path)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file >= 0) {
        fsync(file);
        close(file);
    }
    output_sync_name(path);
}
