#include "site/output/folder.h"

#include "base/hash.h"
#include "base/input.h"
#include "base/output.h"
#include "engine/sim/scenario_load.h"
#include "models/registry.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// Lists the files that were written, each with a hash of its text.
#define MANIFEST ".site-files"

enum { LARGEST_FILE = 512 * MEBIBYTE };

typedef struct {
    const char *folder, *staging;
    bool is_new;
    Words staged, stale;
    Pool pool;
} SiteFolder;

static const char *path_in(SiteFolder *site, const char *folder, const char *name)
{
    return pool_print(&site->pool, "%s/%s", folder, name);
}

static const char *manifest_line(SiteFolder *site, const char *name, const Text *text)
{
    return pool_print(&site->pool, "%016" PRIx64 " %s\n",
                      hash_add(HASH_START, text->bytes, text->length), name);
}

static bool is_as_written(SiteFolder *site, const Text *manifest, const char *name)
{
    Text text = {0};
    Error unread;
    const bool is_same =
        input_read_bytes(path_in(site, site->folder, name), LARGEST_FILE, &text, &unread) &&
        strstr(text_string(manifest), manifest_line(site, name, &text)) != NULL;
    text_free(&text);
    return is_same;
}

static bool check_existing(SiteFolder *site, const SiteFiles *files, Error *error)
{
    Text manifest = {0};
    const char *path = path_in(site, site->folder, MANIFEST);
    bool ok = !path_exists(path) || input_read_bytes(path, MEBIBYTE, &manifest, error);
    for (size_t i = 0; ok && i < files->count; i++) {
        path = path_in(site, site->folder, files->items[i].name);
        if (path_exists(path) && !is_as_written(site, &manifest, files->items[i].name))
            ok = FAIL(error, FAULT_USAGE,
                      "%s would be lost: it has been edited, or `crowdrun site` did not write it. "
                      "Move it away, or choose another folder",
                      path);
    }
    for (char *rest = pool_copy(&site->pool, text_string(&manifest)); ok && rest != NULL;) {
        char *name = strsep(&rest, "\n");
        strsep(&name, " ");
        bool is_stale = name != NULL && strchr(name, '/') == NULL;
        for (size_t i = 0; is_stale && i < files->count; i++)
            is_stale = strcmp(name, files->items[i].name) != 0;
        if (is_stale && is_as_written(site, &manifest, name))
            LIST_PUSH(site->stale, name);
    }
    text_free(&manifest);
    return ok;
}

static bool begin(SiteFolder *site, const SiteFiles *files, Error *error)
{
    struct stat status;
    site->is_new = stat(site->folder, &status) != 0;
    if (!site->is_new && !S_ISDIR(status.st_mode))
        return FAIL(error, FAULT_WRITE, "%s is a file; -o names the folder to make", site->folder);
    if (site->is_new ? !output_make_folders(site->folder, error)
                     : !check_existing(site, files, error))
        return false;
    char *staging = output_make_temporary_folder(
        site->is_new ? site->folder : path_in(site, site->folder, MANIFEST));
    if (staging == NULL)
        return FAIL(error, FAULT_WRITE, "%s: cannot write there: %s", site->folder,
                    strerror(errno));
    site->staging = pool_adopt(&site->pool, staging);
    return true;
}

// The messages of the files' writers and readers should name the folder that the user knows.
static bool fail_by_final_name(SiteFolder *site, Error *error)
{
    const size_t length = strlen(site->staging);
    const char *rest = pool_copy(&site->pool, error->message);
    error_set(error, error->fault, "%s", "");
    for (const char *at; (at = strstr(rest, site->staging)) != NULL; rest = at + length)
        error_append(error, "%.*s%s", (int)(at - rest), rest, site->folder);
    error_append(error, "%s", rest);
    return false;
}

static bool stage(SiteFolder *site, const char *name, const Text *text, Error *error)
{
    LIST_PUSH(site->staged, name);
    return output_write(path_in(site, site->staging, name), text->bytes, text->length, error);
}

static bool stage_all(SiteFolder *site, const SiteFiles *files, Error *error)
{
    Text manifest = {0};
    for (size_t i = 0; i < files->count; i++)
        text_print(&manifest, "%s",
                   manifest_line(site, files->items[i].name, &files->items[i].text));
    bool ok = stage(site, MANIFEST, &manifest, error);
    for (size_t i = 0; ok && i < files->count; i++)
        ok = stage(site, files->items[i].name, &files->items[i].text, error);
    text_free(&manifest);
    return ok;
}

static bool check_scenario(SiteFolder *site, uint32_t threads, Error *error)
{
    Settings settings = {0};
    Scenario scenario = {0};
    const bool ok =
        settings_read_file(&settings, path_in(site, site->staging, SITE_SCENARIO), error) &&
        scenario_load(&scenario, (ScenarioSource){&settings, MODELS, .threads = threads}, error);
    scenario_free(&scenario);
    settings_free(&settings);
    return ok ||
           FAIL_AT(error,
                   "the site would not run, so nothing was written (--clip makes a smaller one)");
}

static bool commit(SiteFolder *site, Error *error)
{
    bool ok = !site->is_new || rename(site->staging, site->folder) == 0;
    // Without its scenario, a folder that is caught half replaced cannot be run by mistake.
    if (!site->is_new)
        unlink(path_in(site, site->folder, SITE_SCENARIO));
    for (size_t i = 0; ok && !site->is_new && i < site->staged.count; i++)
        ok = rename(path_in(site, site->staging, site->staged.items[i]),
                    path_in(site, site->folder, site->staged.items[i])) == 0;
    for (size_t i = 0; ok && i < site->stale.count; i++)
        unlink(path_in(site, site->folder, site->stale.items[i]));
    return ok || FAIL(error, FAULT_WRITE, "%s: cannot write it: %s", site->folder, strerror(errno));
}

// The picture may belong in the folder that is still to be made, so an empty one stands in for it.
static bool draw(SiteFolder *site, const Figure *picture, const char *path, Error *error)
{
    const char *parent = pool_adopt(&site->pool, path_beside(path, "."));
    bool is_inside = false;
    if (site->is_new && mkdir(site->folder, 0777) == 0) {
        is_inside = path_same_file(parent, site->folder);
        rmdir(site->folder);
    }
    if (!is_inside)
        return figure_draw(picture, path, error);
    LIST_PUSH(site->staged, path_name(path));
    return figure_draw(picture, path_in(site, site->staging, path_name(path)), error);
}

bool site_folder_write(const SiteRequest *request, const SiteFiles *files, const Figure *picture,
                       uint32_t threads, Error *error)
{
    SiteFolder site = {0};
    site.folder = path_without_end_slashes(request->folder, &site.pool);
    bool ok = begin(&site, files, error);
    if (ok) {
        ok = (stage_all(&site, files, error) && check_scenario(&site, threads, error) &&
              (request->plot == NULL || draw(&site, picture, request->plot, error)) &&
              commit(&site, error)) ||
             fail_by_final_name(&site, error);
        for (size_t i = 0; i < site.staged.count; i++)
            unlink(path_in(&site, site.staging, site.staged.items[i]));
        rmdir(site.staging);
    }
    free((void *)site.staged.items);
    free((void *)site.stale.items);
    pool_free(&site.pool);
    return ok;
}
