#include "base/shipped.h"

#include "base/input.h"
#include "base/suggest.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

char *shipped_path(const char *relative, Error *error)
{
    // From PREFIX/bin, from build/bin, and from a build folder within build.
    static const char *const FOLDERS[] = {"../share/throng/configs", "../../configs",
                                          "../../../configs"};
    char *program = realpath("/proc/self/exe", NULL);
    char *found = NULL;
    for (size_t i = 0; program != NULL && found == NULL && i < COUNT_OF(FOLDERS); i++) {
        Text place = {0};
        text_print(&place, "%s/%s", FOLDERS[i], relative);
        char *path = path_beside(program, place.bytes);
        found = realpath(path, NULL);
        free(path);
        text_free(&place);
    }
    free(program);
    if (found == NULL)
        error_set(error, FAULT_MISSING,
                  "cannot find %s in share/throng/configs beside the program; install Throng with "
                  "`make install`, or give the file's path",
                  relative);
    return found;
}

// A name that is further from a shipped one is more likely that of a file of the user's own.
enum { MOST_EDITS = 2 };

// Every shipped file, by its path within `root`, in a fixed order.
static Words list_files(const char *root, Pool *pool)
{
    Words folders = {0};
    Words files = {0};
    LIST_PUSH(folders, "");
    for (size_t i = 0; i < folders.count; i++) {
        struct dirent **entries = NULL;
        const char *folder = folders.items[i];
        const int count =
            scandir(pool_print(pool, "%s/%s", root, folder), &entries, NULL, alphasort);
        for (int k = 0; k < count; k++) {
            const char *name = pool_print(pool, "%s%s", folder, entries[k]->d_name);
            struct stat status;
            if (entries[k]->d_name[0] != '.' &&
                lstat(pool_print(pool, "%s/%s", root, name), &status) == 0) {
                if (S_ISDIR(status.st_mode))
                    LIST_PUSH(folders, pool_print(pool, "%s/", name));
                else
                    LIST_PUSH(files, name);
            }
            free(entries[k]);
        }
        free((void *)entries);
    }
    free((void *)folders.items);
    return files;
}

static const char *without_ending(const char *path, Pool *pool)
{
    char *copy = pool_copy(pool, path);
    char *dot = strrchr(copy, '.');
    if (dot != NULL && strchr(dot, '/') == NULL)
        *dot = '\0';
    return copy;
}

static const char *nearest(const char *typed, const char *ending, const Words *files, Pool *pool)
{
    // Tables have names such as people.csv, which say nothing without their folder.
    const bool by_name_alone = strchr(typed, '/') == NULL && strcmp(ending, ".ini") == 0;
    Suggestion suggestion = {.typed = without_ending(typed, pool)};
    const char *best = NULL;
    for (size_t i = 0; i < files->count; i++) {
        const char *file = files->items[i];
        const char *stem = without_ending(file, pool);
        if (strcmp(file + strlen(stem), ending) == 0 &&
            suggestion_offer(&suggestion, by_name_alone ? path_name(stem) : stem))
            best = file;
    }
    return suggestion.distance <= MOST_EDITS ? best : NULL;
}

static bool is_listed(const Words *files, const char *name)
{
    for (size_t i = 0; i < files->count; i++) {
        if (strcmp(files->items[i], name) == 0)
            return true;
    }
    return false;
}

bool shipped_stand_in(const char *typed, const char *ending, const char **path, Pool *pool,
                      Error *error)
{
    static const char PREFIX[] = "configs/";
    *path = NULL;
    struct stat status;
    if (typed[0] == '/' || lstat(typed, &status) == 0 || (errno != ENOENT && errno != ENOTDIR))
        return true;
    const int cause = errno;
    Error unshipped;
    char *root = shipped_path(".", &unshipped);
    if (root == NULL)
        return true;
    const int prefix = strncmp(typed, PREFIX, sizeof PREFIX - 1) == 0 ? sizeof PREFIX - 1 : 0;
    const Words files = list_files(root, pool);
    const char *near = NULL;
    if (is_listed(&files, typed + prefix))
        *path = pool_print(pool, "%s/%s", root, typed + prefix);
    else
        near = nearest(typed + prefix, ending, &files, pool);
    free((void *)files.items);
    free(root);
    return near == NULL ||
           FAIL(error, FAULT_MISSING, "%s: cannot open it: %s; did you mean '%.*s%s'?", typed,
                strerror(cause), prefix, PREFIX, near);
}
