#include "experiment/folder.h"

#include "base/hash.h"
#include "base/input.h"
#include "base/number.h"
#include "base/output.h"
#include "base/version.h"
#include "experiment/experiment_read.h"
#include "experiment/named_columns.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#define MANIFEST_FILE "folder.ini"
#define SEEDS_LINE "\nseeds = "

const char *folder_file(const SweepFolder *folder, const char *name, Pool *pool)
{
    return pool_print(pool, "%s/%s", folder->path, name);
}

const char *folder_trace(const SweepFolder *folder, uint64_t run, Pool *pool)
{
    return pool_print(pool, "%s/traces/run-%06" PRIu64 ".h5", folder->path, run);
}

static bool has_file(SweepFolder *folder, const char *name)
{
    return access(folder_file(folder, name, &folder->pool), F_OK) == 0;
}

static const char *print_experiment(const Experiment *experiment, Pool *pool)
{
    Text text = {0};
    text_print(&text,
               "; The experiment in this folder, with every default filled in. Editing it "
               "invalidates the results.\n\n%s%sseeds = ",
               experiment->scenario, experiment->sweep);
    seeds_print(&experiment->seeds, &text);
    text_print(&text, "\n");
    return pool_adopt(pool, text.bytes);
}

// `text` is that of EXPERIMENT_FILE, whose last line holds the seeds.
static uint64_t fingerprint_of(const char *text, const Experiment *experiment)
{
    const char *seeds = strstr(text, SEEDS_LINE);
    uint64_t hash = hash_add(HASH_START, text, seeds != NULL ? (size_t)(seeds - text) : 0);
    for (size_t i = 0; i < experiment->files.count; i++) {
        const TraceInput file = experiment->files.items[i];
        hash += hash_add(hash_add(HASH_START, file.name, strlen(file.name) + 1), file.text,
                         strlen(file.text));
    }
    return hash;
}

static const char *manifest_value(SweepFolder *folder, const Settings *manifest, const char *key)
{
    const Setting *setting = settings_find(manifest, "folder", key);
    return pool_copy(&folder->pool, setting != NULL ? setting->value : "");
}

static bool read_manifest(SweepFolder *folder, Error *error)
{
    if (!has_file(folder, MANIFEST_FILE) || !has_file(folder, EXPERIMENT_FILE))
        return FAIL(error, FAULT_MISSING,
                    "%s is not a sweep's folder: it needs " MANIFEST_FILE " and " EXPERIMENT_FILE,
                    folder->path);
    Settings manifest = {0};
    const bool ok =
        settings_read_file(&manifest, folder_file(folder, MANIFEST_FILE, &folder->pool), error);
    const long version = strtol(manifest_value(folder, &manifest, "format_version"), NULL, 10);
    folder->program_version = manifest_value(folder, &manifest, "program_version");
    folder->columns = (RunColumns){
        manifest_value(folder, &manifest, "columns"),
        named_columns_decode(manifest_value(folder, &manifest, "named_columns"), &folder->pool)};
    folder->header = rows_header(folder->columns, &folder->pool);
    folder->fingerprint = strtoull(manifest_value(folder, &manifest, "fingerprint"), NULL, 16);
    settings_free(&manifest);
    return ok && ((version >= 1 && version <= FOLDER_FORMAT_VERSION) ||
                  FAIL(error, FAULT_DATA,
                       "%s: the folder has format version %ld, and this program reads 1 to %d",
                       folder->path, version, FOLDER_FORMAT_VERSION));
}

static bool read_experiment(SweepFolder *folder, Error *error)
{
    return read_manifest(folder, error) &&
           experiment_read(&folder->experiment, folder_file(folder, EXPERIMENT_FILE, &folder->pool),
                           NULL, 0, EDITION_0_2, error);
}

static bool read_experiment_text(SweepFolder *folder, Text *text, Error *error)
{
    return input_read_text(folder_file(folder, EXPERIMENT_FILE, &folder->pool),
                           (size_t)MAX_SETTINGS_MEBIBYTES * MEBIBYTE, text, error);
}

// `otherwise` if the file is not the experiment of a sweep's folder.
static uint32_t stored_edition(const char *file, uint32_t otherwise)
{
    Settings stored = {0};
    Error unread;
    uint64_t edition = otherwise;
    if (strcmp(path_name(file), EXPERIMENT_FILE) == 0 &&
        access(pool_adopt(&stored.pool, path_beside(file, MANIFEST_FILE)), F_OK) == 0 &&
        settings_read_file(&stored, file, &unread)) {
        const Setting *named = settings_find(&stored, "run", "edition");
        if (named == NULL || !number_parse_unsigned(named->value, &edition))
            edition = EDITION_0_2;
    }
    settings_free(&stored);
    return (uint32_t)min_size(edition, LATEST_EDITION);
}

uint32_t folder_edition(const char *path, const char *experiment_file)
{
    Pool pool = {0};
    uint32_t edition = stored_edition(experiment_file, LATEST_EDITION);
    if (path != NULL)
        edition = stored_edition(pool_print(&pool, "%s/" EXPERIMENT_FILE, path), edition);
    pool_free(&pool);
    return edition;
}

static bool check_unedited(SweepFolder *folder, Error *error)
{
    Text text;
    if (!read_experiment_text(folder, &text, error))
        return false;
    const bool is_same = fingerprint_of(text.bytes, &folder->experiment) == folder->fingerprint;
    text_free(&text);
    return is_same || FAIL(error, FAULT_DATA,
                           "%s: " EXPERIMENT_FILE " or a file in " INPUTS_FOLDER
                           " was changed after the sweep began, so it no longer "
                           "describes the results; undo that, or run it into a new folder",
                           folder->path);
}

bool folder_open(SweepFolder *folder, const char *path, Error *error)
{
    *folder = (SweepFolder){.path = path};
    return read_experiment(folder, error) && check_unedited(folder, error);
}

// Shards that start together all write the same bytes, and the first one's file stays.
static bool write_text(SweepFolder *folder, const char *name, const char *text, Error *error)
{
    const char *path = folder_file(folder, name, &folder->pool);
    return output_make_folders(path, error) &&
           output_write_synced(path, text, EXISTING_STAYS, error);
}

// Of several processes exactly one places its manifest.
static bool claim(SweepFolder *folder, const char *manifest, Error *error)
{
    const char *path = folder_file(folder, MANIFEST_FILE, &folder->pool);
    if (!write_text(folder, MANIFEST_FILE, manifest, error))
        return false;
    output_sync_name(folder->path);
    Text placed;
    if (!input_read_text(path, (size_t)MAX_SETTINGS_MEBIBYTES * MEBIBYTE, &placed, error))
        return false;
    const bool is_ours = strcmp(placed.bytes, manifest) == 0;
    text_free(&placed);
    return is_ours ||
           FAIL(error, FAULT_DATA,
                "%s holds another experiment, which has just claimed it; name a new folder",
                folder->path);
}

// The manifest comes first, to claim the folder, and the experiment last, to show that it is ready.
static bool create(SweepFolder *folder, const Experiment *wanted, const Scenario *donor,
                   Error *error)
{
    static const char *const OURS[] = {EXPERIMENT_FILE, DESIGN_FILE, INPUTS_FOLDER, "runs.csv",
                                       "traces"};
    for (size_t i = 0; i < COUNT_OF(OURS); i++) {
        if (has_file(folder, OURS[i]) && !has_file(folder, MANIFEST_FILE))
            return FAIL(error, FAULT_USAGE,
                        "%s holds %s but is not a sweep's folder; name a new one, so that nothing "
                        "is overwritten",
                        folder->path, OURS[i]);
    }
    const char *text = print_experiment(wanted, &folder->pool);
    const char *named =
        named_columns_encode(named_columns(wanted, donor, &folder->pool), &folder->pool);
    const char *manifest =
        pool_print(&folder->pool,
                   "[folder]\nformat_version = %d\nprogram_version = %s\nfingerprint = %016" PRIx64
                   "\ncolumns = %s%s%s\n",
                   FOLDER_FORMAT_VERSION, THRONG_VERSION, fingerprint_of(text, wanted),
                   rows_fixed_columns(wanted, &folder->pool),
                   *named != '\0' ? "\nnamed_columns = " : "", named);
    bool ok = claim(folder, manifest, error);
    for (size_t i = 0; ok && i < wanted->files.count; i++)
        ok = write_text(folder, wanted->files.items[i].name, wanted->files.items[i].text, error);
    return ok && write_text(folder, EXPERIMENT_FILE, text, error);
}

// Names a setting of `these` that is not the same among `those`.
static void find_change(const Settings *these, const Settings *those, bool these_are_old,
                        Error *error)
{
    for (size_t i = 0; i < these->list.count && error->fault == FAULT_NONE; i++) {
        const Setting *own = &these->list.items[i];
        const Setting *other = settings_find(those, own->section, own->key);
        const char *values[] = {own->value, other != NULL ? other->value : "not set"};
        if (strcmp(values[0], values[1]) != 0)
            error_set(error, FAULT_DATA, "%s.%s was %.200s and is now %.200s", own->section,
                      own->key, values[!these_are_old], values[these_are_old]);
    }
}

static bool check_same(const Experiment *stored, const Experiment *wanted, Error *error)
{
    Settings before = {0};
    Settings now = {0};
    *error = (Error){0};
    if (settings_read_text(&before, EXPERIMENT_FILE,
                           pool_print(&before.pool, "%s%s", stored->sweep, stored->scenario),
                           error) &&
        settings_read_text(&now, EXPERIMENT_FILE,
                           pool_print(&now.pool, "%s%s", wanted->sweep, wanted->scenario), error)) {
        find_change(&before, &now, true, error);
        find_change(&now, &before, false, error);
    }
    settings_free(&before);
    settings_free(&now);
    if (error->fault != FAULT_NONE)
        return false;
    if (strcmp(stored->sweep, wanted->sweep) != 0)
        return FAIL(error, FAULT_DATA, "the keys of [sweep] are in another order");
    for (size_t i = 0; i < wanted->files.count; i++) {
        const TraceInput file = wanted->files.items[i];
        const char *old = experiment_file(stored, file.name);
        if (old == NULL || strcmp(old, file.text) != 0)
            return FAIL(error, FAULT_DATA, "the content of %s has changed",
                        strcmp(file.name, DESIGN_FILE) == 0 ? "the design (sweep.points)"
                                                            : path_name(file.name));
    }
    if (seeds_lead(&stored->seeds, &wanted->seeds))
        return true;
    Text seeds = {0};
    seeds_print(&stored->seeds, &seeds);
    error_set(error, FAULT_DATA, "the seeds were %.200s, and can only be added to at the end",
              text_string(&seeds));
    text_free(&seeds);
    return false;
}

// The releases whose runs this version repeats, as tests/fixtures/release-* proves.
static bool is_repeatable(const char *version)
{
    return strcmp(version, THRONG_VERSION) == 0 || strcmp(version, "0.2.0") == 0;
}

// Runs that could differ by version never share a table.
static bool check_version(SweepFolder *folder, Error *error)
{
    return (is_repeatable(folder->program_version) &&
            strcmp(folder->columns.fixed, rows_fixed_columns(&folder->experiment, &folder->pool)) ==
                0) ||
           FAIL(error, FAULT_DATA,
                "%s was begun by version %s, and this is %s; finish it with that version, or run "
                "its " EXPERIMENT_FILE " into a new folder",
                folder->path, folder->program_version, THRONG_VERSION);
}

// False if the shard that began to replace the file seems to have been killed.
static bool wait_for_replacement(const char *path, const char *old)
{
    enum { NAPS = 200, NAP_MILLISECONDS = 25 };
    for (int nap = 0; nap < NAPS && path_same_file(path, old); nap++)
        poll(NULL, 0, NAP_MILLISECONDS);
    Text texts[2] = {0};
    Error unread;
    // Their contents decide, since copying a folder parts the two names.
    const bool differ =
        input_read_text(path, (size_t)MAX_SETTINGS_MEBIBYTES * MEBIBYTE, &texts[0], &unread) &&
        input_read_text(old, (size_t)MAX_SETTINGS_MEBIBYTES * MEBIBYTE, &texts[1], &unread) &&
        strcmp(texts[0].bytes, texts[1].bytes) != 0;
    text_free(&texts[0]);
    text_free(&texts[1]);
    return differ;
}

// The lines above the seeds stay as they were written, since the fingerprint covers them. The old
// file keeps a second name, so that other shards can finish reading it on NFS, and so that they
// can tell that it has been replaced.
static bool replace_seeds(SweepFolder *folder, const Seeds *seeds, Error *error)
{
    const char *path = folder_file(folder, EXPERIMENT_FILE, &folder->pool);
    const char *old =
        pool_print(&folder->pool, "%s/.before-%" PRIu64 "-seeds.ini", folder->path, seeds->count);
    if (link(path, old) != 0 && errno == EEXIST && wait_for_replacement(path, old))
        return true;
    Text text;
    if (!read_experiment_text(folder, &text, error))
        return false;
    const char *line = strstr(text.bytes, SEEDS_LINE);
    text.length = line != NULL ? (size_t)(line - text.bytes) : text.length;
    text_print(&text, SEEDS_LINE);
    seeds_print(seeds, &text);
    text_print(&text, "\n");
    const bool ok = output_write_synced(path, text.bytes, EXISTING_IS_REPLACED, error);
    text_free(&text);
    return ok;
}

bool folder_prepare(SweepFolder *folder, const char *path, const Experiment *wanted,
                    const Scenario *donor, Error *error)
{
    *folder = (SweepFolder){.path = path};
    if (!(has_file(folder, EXPERIMENT_FILE) && has_file(folder, MANIFEST_FILE)) &&
        !create(folder, wanted, donor, error))
        return false;
    if (!read_experiment(folder, error))
        return false;
    if (!check_same(&folder->experiment, wanted, error)) {
        error_append(error, "; undo that to go on, or name a new folder");
        return FAIL_AT(error, "%s holds another experiment", path);
    }
    if (!check_unedited(folder, error) || !check_version(folder, error))
        return false;
    if (wanted->seeds.count == folder->experiment.seeds.count)
        return true;
    experiment_free(&folder->experiment);
    return replace_seeds(folder, &wanted->seeds, error) && read_experiment(folder, error) &&
           (folder->experiment.seeds.count == wanted->seeds.count ||
            FAIL(error, FAULT_DATA,
                 "%s: another sweep has just changed its seeds; type the command again", path));
}

void folder_close(SweepFolder *folder)
{
    experiment_free(&folder->experiment);
    pool_free(&folder->pool);
}

bool folder_holds(const SweepFolder *folder, uint64_t run, const char *path)
{
    static const char *const NAMES[] = {MANIFEST_FILE, EXPERIMENT_FILE, "runs.csv"};
    Pool pool = {0};
    const char *parent = pool_adopt(&pool, path_beside(path, "."));
    bool holds =
        path_same_file(parent, folder_file(folder, "journal", &pool)) ||
        (path_same_file(parent, folder_file(folder, "traces", &pool)) && access(path, F_OK) == 0 &&
         !path_same_file(path, folder_trace(folder, run, &pool)));
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        holds |= path_same_file(path, folder_file(folder, NAMES[i], &pool));
    for (size_t i = 0; i < folder->experiment.files.count; i++)
        holds |= path_same_file(path,
                                folder_file(folder, folder->experiment.files.items[i].name, &pool));
    pool_free(&pool);
    return holds;
}
