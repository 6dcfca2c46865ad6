#include "experiment/run_trace.h"

#include "base/input.h"
#include "experiment/sweep.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

static bool make_scratch(RunTrace *run_trace, Error *error)
{
    const char *chosen = getenv("TMPDIR");
    const char *parent = chosen != NULL && chosen[0] != '\0' ? chosen : "/tmp";
    Pool *pool = &run_trace->pool;
    run_trace->scratch =
        mkdtemp(pool_copy(pool, pool_print(pool, "%s/throng-replay-XXXXXX", parent)));
    return run_trace->scratch != NULL ||
           FAIL(error, FAULT_WRITE,
                "%s: cannot make the run's trace there: %s; set TMPDIR to another folder", parent,
                strerror(errno));
}

bool run_trace_get(RunTrace *run_trace, const SweepFolder *folder, uint64_t run, RunOptions options,
                   Error *error)
{
    run_trace->path = folder_trace(folder, run, &run_trace->pool);
    if (run < experiment_runs(&folder->experiment) && access(run_trace->path, F_OK) == 0)
        return true;
    if (!make_scratch(run_trace, error))
        return false;
    run_trace->path =
        pool_print(&run_trace->pool, "%s/%s", run_trace->scratch, path_name(run_trace->path));
    OutputTable summary = {0};
    Text told_by_the_sweep = {0};
    const bool ok = sweep_run_again(folder, run, NULL, run_trace->path, options, NULL, &summary,
                                    &told_by_the_sweep, error);
    text_free(&told_by_the_sweep);
    output_table_free(&summary);
    return ok;
}

void run_trace_free(RunTrace *run_trace)
{
    if (run_trace->scratch != NULL) {
        unlink(run_trace->path);
        rmdir(run_trace->scratch);
    }
    pool_free(&run_trace->pool);
    *run_trace = (RunTrace){0};
}
