#include "support/resuming.h"

#include "engine/sim/scenario_load.h"
#include "models/registry.h"

#include <unistd.h>

static bool goes_on(void *context, double share)
{
    const StoppedRun *run = context;
    return share < run->stop_share;
}

static bool always(void *context)
{
    (void)context;
    return true;
}

static void keep_note(void *context, const char *words)
{
    StoppedRun *run = context;
    text_print(&run->notes, "%s\n", words);
}

bool stopped_run_play(StoppedRun *run, double stop_share)
{
    stopped_run_free(run);
    run->stop_share = stop_share;
    const RunOptions options = {run->kernel, run->threads > 0 ? run->threads : 1, {goes_on, run}};
    const Checkpointing checkpointing = {run->checkpoint, access(run->checkpoint, F_OK) == 0,
                                         always, keep_note, run};
    return run_resumable(run->scenario, options, run->trace, &checkpointing, &run->result,
                         &run->error);
}

void stopped_run_free(StoppedRun *run)
{
    text_free(&run->notes);
    run_result_free(&run->result);
}

void stopped_run_load(const char *path, const char *const *assignments, Settings *settings,
                      Scenario *scenario)
{
    Error error;
    bool ok = settings_read_file(settings, path, &error);
    for (; ok && *assignments != NULL; assignments++)
        ok = settings_override(settings, *assignments, "--set", &error);
    require(ok && scenario_load(scenario, (ScenarioSource){settings, MODELS, .threads = 1}, &error),
            "%s", error.message);
}

bool files_are_equal(const char *a, const char *b)
{
    Text first = read_bytes(a);
    Text second = read_bytes(b);
    const bool are_equal =
        first.length == second.length && memcmp(first.bytes, second.bytes, first.length) == 0;
    text_free(&first);
    text_free(&second);
    return are_equal;
}
