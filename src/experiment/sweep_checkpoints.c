#include "experiment/sweep_checkpoints.h"

#include "base/input.h"
#include "base/order.h"
#include "base/output.h"
#include "experiment/checkpoint.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#define CHECKPOINTS_FOLDER "checkpoints"
#define NAME_START "run-"

const char *folder_checkpoint(const SweepFolder *folder, uint64_t run, Pool *pool)
{
    return pool_print(pool, "%s/" CHECKPOINTS_FOLDER "/" NAME_START "%06" PRIu64 CHECKPOINT_ENDING,
                      folder->path, run);
}

SavedRuns saved_runs_list(const Journal *journal, Shard shard)
{
    const SweepFolder *folder = journal->folder;
    SavedRuns saved = {0};
    Pool pool = {0};
    DIR *listing = opendir(folder_file(folder, CHECKPOINTS_FOLDER, &pool));
    for (const struct dirent *item; listing != NULL && (item = readdir(listing)) != NULL;) {
        if (strncmp(item->d_name, NAME_START, strlen(NAME_START)) != 0)
            continue;
        const uint64_t run = strtoull(item->d_name + strlen(NAME_START), NULL, 10);
        const char *path = folder_checkpoint(folder, run, &pool);
        if (strcmp(item->d_name, path_name(path)) != 0 || run % shard.count != shard.index ||
            run >= experiment_runs(&folder->experiment))
            continue;
        if (journal_outcome(journal, run) == OUTCOME_MISSING)
            LIST_PUSH(saved, run);
        else
            unlink(path);
    }
    if (listing != NULL)
        closedir(listing);
    if (saved.count > 0)
        qsort(saved.items, saved.count, sizeof *saved.items, order_u64);
    pool_free(&pool);
    return saved;
}

bool saved_runs_have(const SavedRuns *saved, uint64_t run)
{
    return saved->count > 0 &&
           bsearch(&run, saved->items, saved->count, sizeof run, order_u64) != NULL;
}

void saved_runs_remove_folder(const SweepFolder *folder)
{
    Pool pool = {0};
    const char *path = folder_file(folder, CHECKPOINTS_FOLDER, &pool);
    output_remove_abandoned(path);
    rmdir(path);
    pool_free(&pool);
}
